// A rail as one line sees it: points and legs count from the end at which the line started. [klavierworks]
#pragma once

#include <cstdint>
#include <optional>

#include "world/data/rail.hpp"
#include "world/sim/trains/trains_state.hpp"

namespace psx::world {

class Track {
public:
    /// The rail has at least two points.
    Track(const Rail& rail, bool forward) : rail_(rail), forward_(forward) {}

    std::int32_t legs() const { return rail_.point_count - 1; }
    gte::Vector along(std::int32_t leg) const { return point(leg + 1) - point(leg); }
    std::int32_t length_of(std::int32_t leg) const { return length(along(leg)); }

    /// Moves a car on. Returns false if the car ran off the end of the rail, and leaves the car standing at that end.
    bool advance(TrainCar& car, std::int32_t distance) const;
    /// The same place, counted as a line that runs the other way would count it. [decomp: func_800B73A4]
    TrainCar mirrored(TrainCar car) const;

    /// How many of this direction's stations lie at or before a point.
    std::uint8_t stations_up_to(std::int32_t point) const;
    /// How many points lie between `point` and the next place that a line brakes for. That place is a station or, going
    /// forward, the point after the last.
    std::optional<std::int32_t> points_to_stop(std::int32_t point) const;

private:
    Position point(std::int32_t index) const {
        return Position::of(rail_.points[forward_ ? index : legs() - index].at);
    }
    std::int32_t station(std::size_t index) const {
        return forward_ ? rail_.stops_forward[index] : legs() - rail_.stops_backward[index];
    }

    const Rail& rail_;
    bool forward_;
};

}  // namespace psx::world
