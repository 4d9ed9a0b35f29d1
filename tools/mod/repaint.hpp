// Fits painted colors into a palette, changing as little as it can.
#pragma once

#include <cstdint>
#include <vector>

#include <psxworld/golden/pictures/picture.hpp>

namespace psx::mod {

/// A texel as it looks: 15 bits of color, or kTransparent.
using Shade = std::uint16_t;
inline constexpr Shade kTransparent = 0x8000;

/// Alpha below 128 is transparent, and all else opaque.
Shade shade_of(golden::Rgba pixel);
/// Only the entry 0x0000 is transparent. Bit 15 of an entry asks for blending, and does not show in a picture.
constexpr Shade shade_of_entry(std::uint16_t entry) { return entry == 0 ? kTransparent : entry & 0x7FFF; }

using Palette = std::vector<std::uint16_t>;

/// Texels that share their palettes.
struct IndexedTexels {
    std::vector<std::uint8_t> indices;
    /// The first is the palette that was painted over. The others, such as darker shades or the frames of a palette
    /// animation, have the same size.
    std::vector<Palette> palettes;
};

enum class Repainted {
    kNothing,
    /// Every texel has the color that was asked for.
    kExactly,
    /// There were more colors than the palette has entries.
    kReduced,
};

/// Makes the texels look like `wanted`. A new entry takes its blending bit from the nearest old color, and in each
/// other palette it differs from the painted color as that old color did. Unless colors have to be reduced, a texel
/// that looks as it did keeps its index and its entries.
Repainted repaint(IndexedTexels& texels, const std::vector<Shade>& wanted);

}  // namespace psx::mod
