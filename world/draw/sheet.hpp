// Pictures that are part of the program and not of the game's files.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <psxworld/gpu/packets/primitives.hpp>

namespace psx::world {

using Palette = std::array<std::uint16_t, 16>;

/// A 4-bit picture of at most 256 x 256 texels. The renderer finds it a place in VRAM that the game's files leave free.
struct Sheet {
    std::int32_t width = 0, height = 0;  ///< in texels; the width is a multiple of 4
    /// Gives a texel's palette index.
    std::uint8_t (*texel)(std::int32_t u, std::int32_t v) = nullptr;
    /// At most 16. In VRAM each lies under the one before.
    std::span<const Palette> palettes;
};

/// Where a picture is in VRAM.
struct SheetPlace {
    gpu::packets::TexturePage page;
    gpu::packets::Uv corner;
    gpu::packets::Clut first_clut;

    constexpr gpu::packets::Uv uv(std::int32_t u, std::int32_t v) const { return {corner.u + u, corner.v + v}; }
    /// The palette that lies that many rows under the first.
    constexpr gpu::packets::Clut clut(std::int32_t palette = 0) const {
        return {static_cast<std::uint16_t>(first_clut.bits + (palette << 6))};
    }
};

/// A quad that stretches the picture of that size at `place` over four points: top left, top right, bottom left, and
/// bottom right.
constexpr gpu::packets::TexturedQuad sheet_quad(const SheetPlace& place, gpu::packets::Size size,
                                                gpu::packets::CommandColor<0x2C> color,
                                                const std::array<gpu::packets::Point, 4>& points) {
    const std::int32_t right = size.width - 1, bottom = size.height - 1;
    return {.color = color,
            .point0 = points[0],
            .uv0 = place.uv(0, 0),
            .clut = place.clut(),
            .point1 = points[1],
            .uv1 = place.uv(right, 0),
            .page = place.page,
            .point2 = points[2],
            .uv2 = place.uv(0, bottom),
            .point3 = points[3],
            .uv3 = place.uv(right, bottom)};
}

}  // namespace psx::world
