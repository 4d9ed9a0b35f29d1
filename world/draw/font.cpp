#include "world/draw/font.hpp"

#include <algorithm>

#include "world/draw/font_art.hpp"

namespace psx::world {
namespace {

/// The first row of a capital letter, and the first row below the baseline. The rows above a capital hold its accent.
constexpr std::size_t kCapitalTop = 2, kBelowBaseline = kCapitalTop + 7;

struct Glyph {
    /// Bit 0 of a row is its leftmost pixel.
    std::array<std::uint8_t, kLineHeight> rows{};
    std::uint8_t width = 0;

    constexpr void paint(std::string_view art, std::size_t left, std::size_t row) {
        std::size_t column = left;
        for (const char dot : art) {
            if (dot == ' ') {
                ++row;
                column = left;
                continue;
            }
            rows[row] |= static_cast<std::uint8_t>((dot == '#' ? 1 : 0) << column);
            width = std::max(width, static_cast<std::uint8_t>(++column));
        }
    }
};

consteval Glyph plain_glyph(char16_t character) {
    std::string_view art = font_art::kUnknown;
    for (const font_art::Shape& shape : font_art::kShapes) {
        art = shape.character == character ? shape.rows : art;
    }
    Glyph glyph;
    glyph.paint(art, 0, kCapitalTop);
    return glyph;
}

consteval Glyph make_glyph(char16_t character) {
    for (const font_art::Accent& accent : font_art::kAccents) {
        if (const std::size_t index = accent.letters.find(character); index != std::u16string_view::npos) {
            const char16_t base = accent.bases[index];
            Glyph glyph = plain_glyph(base);
            glyph.paint(accent.rows, (glyph.width - accent.rows.find(' ') + 1) / 2,
                        accent.below ? kBelowBaseline : (base <= u'Z' ? 0 : 1));
            return glyph;
        }
    }
    return plain_glyph(character);
}

consteval auto make_font() {
    std::array<Glyph, text::kGlyphs.size()> glyphs{};
    for (std::size_t i = 0; i < glyphs.size(); ++i) {
        glyphs[i] = make_glyph(text::kGlyphs[i]);
    }
    return glyphs;
}

constexpr auto kFont = make_font();

std::uint8_t font_texel(std::int32_t u, std::int32_t v) {
    constexpr std::uint8_t kInk = 1, kShadow = 2;
    const std::size_t index = v / kLineHeight * kGlyphsPerRow + u / kGlyphWidth;
    const std::int32_t column = u % kGlyphWidth;
    const std::int32_t row = v % kLineHeight;
    if (index >= kFont.size() || u >= kGlyphsPerRow * kGlyphWidth) {
        return 0;
    }
    if ((kFont[index].rows[row] >> column & 1) != 0) {
        return kInk;
    }
    return row > 0 && (kFont[index].rows[row - 1] << 1 >> column & 1) != 0 ? kShadow : 0;
}

}  // namespace

Sheet font_sheet() {
    static constexpr auto kPalettes = [] {
        // Red, green and blue in 0..31, by text::Color.
        constexpr std::array<std::array<int, 3>, 8> kInks = {{{13, 13, 13},
                                                              {21, 21, 21},
                                                              {31, 29, 9},
                                                              {31, 12, 11},
                                                              {13, 30, 15},
                                                              {16, 25, 31},
                                                              {28, 17, 31},
                                                              {31, 31, 31}}};
        // An entry of 0 would be transparent, so the shadow is not quite black.
        constexpr std::uint16_t kShadowColor = 0x0421;
        std::array<Palette, kInks.size()> palettes{};
        for (std::size_t i = 0; i < kInks.size(); ++i) {
            palettes[i] = {0, static_cast<std::uint16_t>(kInks[i][0] | kInks[i][1] << 5 | kInks[i][2] << 10),
                           kShadowColor};
        }
        return palettes;
    }();
    return {256, glyph_cell(text::kFirstPair - 1).v + kLineHeight, font_texel, kPalettes};
}

std::int32_t glyph_advance(std::uint8_t glyph) { return kFont[glyph - text::kFirstGlyph].width + 1; }

}  // namespace psx::world
