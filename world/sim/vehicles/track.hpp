// A rail as one line sees it: points and segments count from the end that the line started at.
#pragma once

#include <cstdint>
#include <optional>

#include "world/data/rail.hpp"
#include "world/sim/vehicles/vehicles_state.hpp"

namespace psx::world {

class Track {
public:
    /// The rail has at least two points.
    Track(const Rail& rail, bool forward) : rail_(rail), forward_(forward) {}

    std::int32_t segments() const { return rail_.point_count - 1; }
    gte::Vector along(std::int32_t segment) const { return point(segment + 1) - point(segment); }
    std::int32_t length_of(std::int32_t segment) const { return length(along(segment)); }

    /// Moves a car on. False if it ran off the end, where it then stands.
    bool advance(TrainCar& car, std::int32_t distance) const;
    /// The same place, for a line that runs the other way.
    TrainCar mirrored(TrainCar car) const;

    /// How many of this direction's stations lie at or before a point.
    std::uint8_t stations_up_to(std::int32_t point) const;
    /// How many points on from `point` a line must stop: at a station or, going forward, one past the last point.
    std::optional<std::int32_t> points_to_stop(std::int32_t point) const;

private:
    Position point(std::int32_t index) const {
        return Position::of(rail_.points[forward_ ? index : segments() - index].at);
    }
    std::int32_t station(std::size_t index) const {
        return forward_ ? rail_.stops_forward[index] : segments() - rail_.stops_backward[index];
    }

    const Rail& rail_;
    bool forward_;
};

}  // namespace psx::world
