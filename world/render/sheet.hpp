// Pictures that are part of the program and not of the game's files.
#pragma once

#include <cstdint>
#include <span>

#include <psxworld/gpu/packets/fields.hpp>

namespace psx::world {

/// A 4-bit picture of at most 256 x 256 texels. The renderer finds it a place in VRAM that the game's files leave free.
struct Sheet {
    std::int32_t width = 0, height = 0;  ///< in texels; the width is a multiple of 4
    /// Gives 0..15.
    std::uint8_t (*texel)(std::int32_t u, std::int32_t v) = nullptr;
    /// Up to four palettes of 16 colours.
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

}  // namespace psx::world
