// rail.obj
#pragma once

#include "tools/writers/bytes.hpp"
#include "world/data/rail.hpp"

namespace psx::writers {

struct RailPath {
    /// The points at which a train's front stops, on its way towards point 0 and away from it.
    struct Station {
        std::uint8_t backward = 0, forward = 0;
    };

    std::vector<gte::Vector> points;  ///< x east, y down, z north
    std::vector<Station> stations;
};

Bytes write_rails(std::span<const RailPath> paths);

}  // namespace psx::writers
