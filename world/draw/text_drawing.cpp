#include "world/draw/text_drawing.hpp"

#include <algorithm>

#include <psxworld/gpu/packets/settings.hpp>
#include "world/sim/camera/camera_state.hpp"

namespace psx::world {
namespace {

constexpr packets::Color tint_of(std::uint8_t color, bool dim) {
    constexpr std::array<packets::Color, 8> kTints = {{{56, 56, 56},
                                                       {88, 88, 88},
                                                       {128, 120, 40},
                                                       {128, 52, 48},
                                                       {56, 124, 64},
                                                       {68, 104, 128},
                                                       {116, 72, 128},
                                                       {128, 128, 128}}};
    const packets::Color tint = kTints[color % kTints.size()];
    return dim && (color & text::kBlinks) != 0 ? packets::Color(tint.r / 2, tint.g / 2, tint.b / 2) : tint;
}

}  // namespace

packets::Size measure(std::span<const Symbol> symbols) {
    std::int32_t width = 0;
    std::int32_t widest = 0;
    std::int32_t lines = 1;
    std::int32_t most_lines = 1;
    for (const Symbol symbol : symbols) {
        if (symbol.is_glyph()) {
            width += glyph_advance(symbol.code);
            widest = std::max(widest, width);
        } else if (symbol.code == text::kNewLine || symbol.code == text::kNewPage) {
            width = 0;
            lines = symbol.code == text::kNewLine ? lines + 1 : 1;
            most_lines = std::max(most_lines, lines);
        }
    }
    return {widest, most_lines * kLineHeight};
}

void select_font(Layer& layer, const SheetPlace& font) {
    layer.add(packets::DrawMode(font.page.with(packets::Blend::kAverage)));
}

void draw_symbols(Layer& layer, const SheetPlace& font, std::span<const Symbol> symbols, const Pen& pen) {
    packets::Color tint = tint_of(static_cast<std::uint8_t>(pen.color), pen.dim);
    packets::Point at = pen.corner;
    std::int32_t line = 0;
    std::uint32_t ticks = 0;
    for (const Symbol symbol : symbols) {
        ticks += symbol.ticks(pen.ticks_per_glyph);
        if (ticks > pen.ticks || at.y >= kScreenHeight) {
            return;
        }
        if (symbol.code == text::kNewLine) {
            at = {pen.corner.x + (++line <= 2 ? pen.answer_indent : 0), at.y + kLineHeight};
        } else if (symbol.code == text::kColor) {
            tint = tint_of(symbol.argument, pen.dim);
        } else if (symbol.is_glyph() && at.x < kScreenWidth) {
            const packets::Uv cell = glyph_cell(symbol.code);
            if (symbol.code != text::kAscii[' ']) {
                layer.add(packets::Sprite{tint, at, font.uv(cell.u, cell.v), font.clut(), {kGlyphWidth, kLineHeight}});
            }
            at = {at.x + glyph_advance(symbol.code), at.y};
        }
    }
}

void draw_text(Layer& layer, const SheetPlace& font, packets::Point corner, std::string_view ascii) {
    select_font(layer, font);
    draw_symbols(layer, font, Wording().add(ascii).symbols(), {corner});
}

}  // namespace psx::world
