#include "world/data/rail.hpp"

#include <cstddef>

namespace psx::world {

bool check_rail(const Rail& rail, const PartReporter& report) {
    if (rail.point_count > rail.points.size() || rail.station_count > rail.stops_forward.size()) {
        return report.fail(0, "a rail has more than 127 points or 4 stations");
    }
    const auto within = [](std::int32_t value, std::int32_t limit) { return value >= -limit && value <= limit; };
    for (std::size_t i = 0; i < rail.point_count; ++i) {
        const gte::Vector& at = rail.points[i].at;
        if (!within(at.x, 1 << 20) || !within(at.y, 1 << 14) || !within(at.z, 1 << 20)) {
            return report.fail(offsetof(Rail, points) + i * sizeof(RailPoint), "a rail's point is far off the map");
        }
    }
    return true;
}

}  // namespace psx::world
