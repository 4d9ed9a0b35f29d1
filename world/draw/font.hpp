// Our own proportional font: one cell for each glyph of the game's encoding.
#pragma once

#include <cstdint>

#include "world/data/text_encoding.hpp"
#include "world/draw/sheet.hpp"

namespace psx::world {

inline constexpr std::int32_t kGlyphWidth = 8, kLineHeight = 12;

/// White with a black shadow, for a sprite's color to tint.
Sheet font_sheet();

/// `glyph` is from text::kFirstGlyph and below text::kFirstPair.
constexpr gpu::packets::Uv glyph_cell(std::uint8_t glyph) {
    return {(glyph - text::kFirstGlyph) % 32 * kGlyphWidth, (glyph - text::kFirstGlyph) / 32 * kLineHeight};
}
/// How far it moves the pen.
std::int32_t glyph_advance(std::uint8_t glyph);

}  // namespace psx::world
