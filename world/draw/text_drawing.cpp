#include "world/draw/text_drawing.hpp"

#include <algorithm>

#include <psxworld/gpu/packets/settings.hpp>

namespace psx::world {

packets::Size measure(std::span<const Symbol> symbols) {
    std::int32_t width = 0;
    std::int32_t widest = 0;
    std::int32_t lines = 1;
    std::int32_t most_lines = 1;
    for (const Symbol symbol : symbols) {
        if (symbol.is_glyph()) {
            width += glyph_advance(symbol.code);
            widest = std::max(widest, width);
        } else if (symbol.code == text::kNewLine || symbol.ends_page()) {
            width = 0;
            lines = symbol.code == text::kNewLine ? lines + 1 : 1;
            most_lines = std::max(most_lines, lines);
        }
    }
    return {widest, (most_lines - 1) * kWindowLinePitch + kLineHeight};
}

void select_font(Layer& layer, const SheetPlace& font) {
    layer.add(packets::DrawMode(font.page.with(packets::Blend::kAverage), {.dither = false}));
}

void add_clipped(Layer& layer, packets::Sprite sprite, packets::Area clip) {
    const std::int32_t left = std::max(sprite.corner.x, clip.corner.x), top = std::max(sprite.corner.y, clip.corner.y);
    const std::int32_t right = std::min(sprite.corner.x + sprite.size.width, clip.corner.x + clip.size.width);
    const std::int32_t bottom = std::min(sprite.corner.y + sprite.size.height, clip.corner.y + clip.size.height);
    if (left < right && top < bottom) {
        sprite.uv = {sprite.uv.u + left - sprite.corner.x, sprite.uv.v + top - sprite.corner.y};
        sprite.corner = {left, top};
        sprite.size = {right - left, bottom - top};
        layer.add(sprite);
    }
}

void draw_symbols(Layer& layer, const SheetPlace& font, std::span<const Symbol> symbols, const Pen& pen) {
    constexpr packets::Color kDimmed = {96, 96, 96};
    auto color = static_cast<std::uint8_t>(pen.color);
    packets::Point at = pen.corner;
    std::int32_t line = 0;
    for (const Symbol symbol : symbols.first(symbols_typed(symbols, pen.typed.ticks, pen.typed.speed))) {
        if (at.y >= kScreenHeight) {
            return;
        }
        if (symbol.code == text::kNewLine) {
            at = {pen.corner.x + (++line <= 2 ? pen.answer_indent : 0), at.y + kWindowLinePitch};
        } else if (symbol.code == text::kColor) {
            color = symbol.argument;
        } else if (symbol.is_glyph() && at.x < kScreenWidth) {
            if (symbol.code != text::kAscii[' ']) {
                const packets::Uv cell = glyph_cell(symbol.code);
                add_clipped(layer,
                            {pen.dim && (color & text::kBlinks) != 0 ? kDimmed : packets::kNeutral,
                             at,
                             font.uv(cell.u, cell.v),
                             font.clut(color % text::kBlinks),
                             {kGlyphWidth, kLineHeight}},
                            pen.clip);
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
