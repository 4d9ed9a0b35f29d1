#pragma once

#include <array>
#include <cstdint>

#include <psxworld/gte/types.hpp>
#include "world/data/random_table.hpp"
#include "world/data/save_data.hpp"

namespace psx::world {

/// Which of the five ranges of wmset section 34 are searched for draw points, in order. A negative number ends the
/// list.
using DrawPointRanges = std::array<std::int8_t, 5>;

/// Tables for the generators, the Jumbo Cactuar and the draw points, which the game keeps in its program.
struct DirectorTuning {
    RandomTable random_table = kRandomTable;

    /// The north-west corner of the area in which the Jumbo Cactuar rises: x, altitude and z. No source gives the
    /// game's value, so without a disc it is the map's center. [ours]
    gte::Vector cactuar_home;

    /// By the story's stage. The game's rows name four ranges at most. No source gives them, so without a disc every
    /// stage searches all five. [ours]
    std::array<DrawPointRanges, kStageBits + 1> draw_point_ranges = [] {
        std::array<DrawPointRanges, kStageBits + 1> rows{};
        rows.fill({0, 1, 2, 3, 4});
        return rows;
    }();
};

}  // namespace psx::world
