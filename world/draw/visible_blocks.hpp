#pragma once

#include "world/data/fixed_list.hpp"
#include "world/draw/projection.hpp"

namespace psx::world {

struct VisibleBlock {
    /// Of its corner from that of View::origin.
    gte::ShortVector offset;
    Square square;
    /// All of it that has a greater y is under the bottom of the screen.
    std::int16_t floor;
    /// Part of it may be curved or on the rim.
    bool bends;
};

/// Nearest first, so that a full pool drops the farthest. So does a full list.
using VisibleBlocks = FixedList<VisibleBlock, 64>;

/// The loaded squares that can have something in the view, however high it is.
VisibleBlocks visible_blocks(const View& view, const Projection& projection);

}  // namespace psx::world
