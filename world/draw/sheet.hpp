// Pictures that are part of the program and not of the game's files.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <psxworld/gpu/packets/primitives.hpp>

namespace psx::world {

/// A 4-bit picture of at most 256 x 256 texels. The renderer finds it a place in VRAM that the game's files leave free.
struct Sheet {
    std::int32_t width = 0, height = 0;  ///< in texels; the width is a multiple of 4
    /// Gives 0..15.
    std::uint8_t (*texel)(std::int32_t u, std::int32_t v) = nullptr;
    /// Up to four palettes of 16 colors.
    std::span<const std::uint16_t> palettes;
};

/// Where a picture is in VRAM.
struct SheetPlace {
    gpu::packets::TexturePage page;
    gpu::packets::Uv corner;
    gpu::packets::Clut first_clut;

    constexpr gpu::packets::Uv uv(std::int32_t u, std::int32_t v) const { return {corner.u + u, corner.v + v}; }
    constexpr gpu::packets::Clut clut(std::int32_t palette = 0) const {
        return {static_cast<std::uint16_t>(first_clut.bits + palette)};
    }
};

/// The picture of that size at `place`, stretched over four points in the GPU's order.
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
