// Which squares of terrain the game draws. A world with an extension section uses visible_blocks.hpp instead.
#pragma once

#include <cstdint>

#include <psxworld/gte/gte.hpp>
#include "world/data/fixed_list.hpp"
#include "world/data/render_tuning.hpp"
#include "world/sim/camera/camera_state.hpp"
#include "world/sim/terrain/terrain.hpp"

namespace psx::world {

/// The squares that may be drawn, around View::center. [decomp: func_800A1F10]
constexpr SquareBox drawn_box(const Position& center) { return SquareBox::around(center, kDrawReach); }

/// From the north-west corner of `origin` to that of `square`, in 16 bits. [decomp: func_800A1678]
constexpr gte::ShortVector square_offset(Square square, Square origin) {
    return gte::narrow({kSquareSize * square.columns_from(origin), 0, -kSquareSize * square.rows_from(origin)});
}

/// A box has at most 11 squares to a side.
using Squares = FixedList<Square, 11 * 11>;

/// The squares of the box that are near the player or have a cull point in the view, by rows from the north-west. The
/// GTE must have the screen's settings, and its matrix is changed. [decomp: func_800A1678]
Squares select_squares(gte::Gte& gte, const View& view, std::uint8_t vehicle, const CullPoints& points);

}  // namespace psx::world
