// TIM pictures, and texl.obj, which is a row of them.
#pragma once

#include "tools/writers/bytes.hpp"
#include "world/data/tim.hpp"

namespace psx::writers {

/// A rectangle of VRAM, in halfwords.
struct VramBlock {
    std::uint16_t x = 0, y = 0, width = 0, height = 0;
    std::vector<std::uint16_t> halfwords;
};

struct TimPicture {
    world::TimDepth depth = world::TimDepth::k4Bit;
    VramBlock palette;  ///< left out if it has no halfwords
    VramBlock image;
};

/// Packs 4-bit or 8-bit palette indices, given a byte each in rows of `texels_across`.
VramBlock pack_indices(std::span<const std::uint8_t> indices, int texels_across, world::TimDepth depth, int x, int y);

/// Throws std::invalid_argument for a block whose halfwords do not fill its rectangle.
Bytes write_tim(const TimPicture& picture);
/// A frame of a texture animation: a lone block under that tag.
Bytes write_tim_frame(std::uint32_t tag, const VramBlock& block);

struct TexlPage {
    std::vector<std::uint16_t> palettes = std::vector<std::uint16_t>(16 * 256);
    std::vector<std::uint8_t> texels = std::vector<std::uint8_t>(256 * 256);
};

Bytes write_texl(std::span<const TexlPage> pages);

}  // namespace psx::writers
