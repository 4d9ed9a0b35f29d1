#include "world/draw/painting.hpp"

#include <algorithm>

#include <psxworld/gpu/packets/settings.hpp>
#include "world/sim/camera/camera_state.hpp"

namespace psx::world {
namespace {

constexpr packets::Color kEdgeColor = {208, 208, 216}, kCursorColor = {255, 232, 128};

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

void draw_window(Layer& layer, const SheetPlace& font, const Window& window, const GameData& data,
                 const WindowLayout& layout, bool dim) {
    const Wording wording(data, window.message, window.question);
    const packets::Size full = box_size(wording, window.question);
    const packets::Point corner = layout.corner(full);
    const packets::Size size = {full.width * window.size / Window::kFullSize,
                                full.height * window.size / Window::kFullSize};
    draw_box(layer, {{corner.x + (full.width - size.width) / 2, corner.y + (full.height - size.height) / 2}, size},
             layout.color);
    if (!window.open || window.size != Window::kFullSize) {
        return;
    }
    const bool asking = window.question && window.page == window.last_page;
    const packets::Point start = {corner.x + kBoxMargin, corner.y + kBoxMargin};
    draw_symbols(layer, font, wording.page(window.page),
                 {.corner = start,
                  .ticks = window.progress,
                  .ticks_per_glyph = data.tuning.director.ticks_per_glyph,
                  .answer_indent = asking ? kCursorRoom : 0,
                  .dim = dim});
    if (asking && window.page_printed()) {
        draw_cursor(layer, {start.x, start.y + kLineHeight * (1 + window.cursor)});
    } else if (window.page != window.last_page && window.page_printed() && !dim) {
        const std::int32_t x = corner.x + full.width - kBoxMargin;
        const std::int32_t y = corner.y + full.height - kBoxMargin;
        layer.add(packets::FlatTriangle{kCursorColor, {x - 4, y}, {x + 4, y}, {x, y + 5}});
    }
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

packets::Size box_size(const Wording& wording, bool question) {
    constexpr std::int32_t kQuestionRoom = 48;
    const packets::Size text = measure(wording.symbols());
    return {std::min(text.width + (question ? kQuestionRoom : 2 * kBoxMargin), kScreenWidth),
            std::min(text.height + 2 * kBoxMargin, kScreenHeight)};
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

void draw_box(Layer& layer, packets::Area box, packets::Color color) {
    const std::int32_t left = box.corner.x;
    const std::int32_t top = box.corner.y;
    const std::int32_t right = left + box.size.width - 1;
    const std::int32_t bottom = top + box.size.height - 1;
    const packets::Color dark = {color.r / 2, color.g / 2, color.b / 2};
    layer.add(packets::Tile{kEdgeColor, box.corner, box.size});
    layer.add(packets::GouraudQuad{
        color, {left + 1, top + 1}, color, {right, top + 1}, dark, {left + 1, bottom}, dark, {right, bottom}});
}

void draw_cursor(Layer& layer, packets::Point corner) {
    const std::int32_t x = corner.x + 5;
    layer.add(packets::FlatTriangle{kCursorColor, {x, corner.y + 1}, {x + 7, corner.y + 6}, {x, corner.y + 11}});
}

void draw_windows(Layer& layer, const SheetPlace& font, const WindowsState& windows, const GameData& data,
                  std::uint32_t clock) {
    constexpr std::uint32_t kHalfBlink = 32;
    for (int slot = 0; slot < kWindowSlots; ++slot) {
        if (const Window& window = windows.slots[slot]; window.size != 0) {
            select_font(layer, font);
            draw_window(layer, font, window, data, data.tuning.director.windows[slot], (clock & kHalfBlink) != 0);
        }
    }
}

}  // namespace psx::world
