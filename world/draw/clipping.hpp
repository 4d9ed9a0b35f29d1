// Cuts the triangles that are too near for the GTE to project, or too large for the GPU to draw. The game's rule for
// these is not decompiled. [ours]
#pragma once

#include <array>
#include <cstdint>

#include "world/draw/frame.hpp"

namespace psx::world {

/// A textured triangle whose corners may have the outside::kNeedsClip bit.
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
    /// With 1 or -1, the triangle is drawn only if NCLIP has that sign. With 0, both sides are drawn.
    std::int32_t front = 0;

    /// Takes the texels, the CLUT and the page from the three texture words of a packet.
    constexpr void set_texture(std::uint32_t uv0_clut, std::uint32_t uv1_page, std::uint32_t uv2) {
        const auto uv = [](std::uint32_t word) { return std::bit_cast<packets::Uv>(static_cast<std::uint16_t>(word)); };
        corners[0].uv = uv(uv0_clut);
        corners[1].uv = uv(uv1_page);
        corners[2].uv = uv(uv2);
        clut = {static_cast<std::uint16_t>(uv0_clut >> 16)};
        page = {static_cast<std::uint16_t>(uv1_page >> 16)};
    }
};

/// Links the part of the triangle that is in the view, with packets from the terrain's pool.
void draw_clipped(Frame& frame, const UnclippedTriangle& triangle, std::int32_t otz);

}  // namespace psx::world
