// Which squares of terrain a world with an extension section draws. The rim needs land out to the end of the loaded
// map, which is farther than the game draws, and an exact test against the view pays for that. [ours]
#pragma once

#include "world/data/fixed_list.hpp"
#include "world/draw/projection.hpp"

namespace psx::world {

struct VisibleBlock {
    Square square;
    /// Any part of the block with a greater y than this is below the bottom of the screen.
    std::int16_t floor;
    /// Part of the block may be curved or on the rim.
    bool bends;
};

/// Nearest first, so that the farthest blocks are the ones that a full list or a full pool of packets drops.
using VisibleBlocks = FixedList<VisibleBlock, 64>;

/// The loaded squares that can have something in the view, however high their land is.
VisibleBlocks visible_blocks(const View& view, const Projection& projection);

}  // namespace psx::world
