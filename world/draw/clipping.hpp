#pragma once

#include <array>
#include <cstdint>

#include "world/draw/frame.hpp"

namespace psx::world {

/// A textured triangle that may have wild corners.
struct UnclippedTriangle {
    struct Corner {
        ScreenVertex vertex;
        packets::Color color;
        packets::Uv uv;
    };

    std::array<Corner, 3> corners;
    packets::TexturePage page;
    packets::Clut clut;
    packets::Style style = packets::Style::kOpaque;
    /// 1 or -1 to draw it only if NCLIP has that sign; 0 for both sides.
    std::int32_t front = 0;
};

/// Draws the part that is in the view, from the terrain's pool.
void draw_clipped(Frame& frame, const UnclippedTriangle& triangle, std::int32_t otz);

}  // namespace psx::world
