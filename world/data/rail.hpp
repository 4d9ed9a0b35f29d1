// rail.obj: the paths of trains and boats. Layout: [wiki].
#pragma once

#include <array>
#include <cstdint>

#include <psxworld/gte/types.hpp>
#include "world/data/diagnostic.hpp"

namespace psx::world {

inline constexpr int kRetailRails = 14;

struct RailPoint {
    gte::Vector at;  ///< x east, y down, z north
    std::uint32_t unused = 0;
};

struct Rail {
    std::uint8_t point_count = 0;
    std::uint8_t station_count = 0;
    std::uint16_t unknown = 0;
    /// The points at which a train stops when it runs toward point 0, and when it runs away from point 0.
    std::array<std::uint8_t, 4> stops_backward{};
    std::array<std::uint8_t, 4> stops_forward{};
    std::array<RailPoint, 127> points{};
    std::uint32_t padding = 0;
};
static_assert(sizeof(Rail) == 2048);

/// Whether the counts fit the arrays and the points lie on or near the map.
bool check_rail(const Rail& rail, const PartReporter& report);

}  // namespace psx::world
