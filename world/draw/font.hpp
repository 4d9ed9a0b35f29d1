// Our own proportional font: one cell for each glyph of the game's encoding. The game's font is not among the
// world's files. [ours]
#pragma once

#include <cstdint>

#include "world/data/text_encoding.hpp"
#include "world/draw/sheet.hpp"

namespace psx::world {

/// The size of a glyph's cell, and how many cells make a row of the sheet. These are the game's. [decomp: btl_sfx.c]
inline constexpr std::int32_t kGlyphWidth = 12, kLineHeight = 12, kGlyphsPerRow = 21;

/// The glyphs with a dark shadow, and one palette for each text::Color.
Sheet font_sheet();

/// Where a glyph is on the sheet. `glyph` is at least text::kFirstGlyph and below text::kFirstPair.
constexpr gpu::packets::Uv glyph_cell(std::uint8_t glyph) {
    const std::int32_t index = glyph - text::kFirstGlyph;
    return {index % kGlyphsPerRow * kGlyphWidth, index / kGlyphsPerRow * kLineHeight};
}
/// The distance from the left of a glyph to the left of the next.
std::int32_t glyph_advance(std::uint8_t glyph);

}  // namespace psx::world
