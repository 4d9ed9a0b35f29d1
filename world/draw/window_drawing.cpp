#include "world/draw/window_drawing.hpp"

#include "world/sim/camera/camera_state.hpp"

namespace psx::world {
namespace {

constexpr packets::Color kEdgeColor = {208, 208, 216}, kCursorColor = {255, 232, 128};

constexpr packets::Point corner_of(const WindowLayout& layout, packets::Size box) {
    const std::int32_t left = layout.alignment == Alignment::kTopLeft     ? 0
                              : layout.alignment == Alignment::kTopCenter ? box.width >> 1
                                                                          : box.width;
    return {layout.anchor.x - left, layout.anchor.y - (layout.alignment == Alignment::kBottomRight ? box.height : 0)};
}

void draw_window(Layer& layer, const SheetPlace& font, const Window& window, const GameData& data,
                 const WindowLayout& layout, bool dim) {
    const Wording wording(data, window.message, window.question);
    const packets::Size full = box_size(wording, window.question);
    const packets::Point corner = corner_of(layout, full);
    const packets::Size size = {full.width * window.size / Window::kFullSize,
                                full.height * window.size / Window::kFullSize};
    draw_box(layer, {{corner.x + (full.width - size.width) / 2, corner.y + (full.height - size.height) / 2}, size},
             {layout.color.r, layout.color.g, layout.color.b});
    if (!window.open || window.size != Window::kFullSize) {
        return;
    }
    const bool asking = window.question && window.page == window.last_page;
    const packets::Point start = {corner.x + kBoxMargin, corner.y + kBoxMargin};
    draw_symbols(layer, font, wording.page(window.page),
                 {.corner = start,
                  .ticks = window.progress,
                  .ticks_per_glyph = data.tuning.windows.ticks_per_glyph,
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

packets::Size box_size(const Wording& wording, bool question) {
    constexpr std::int32_t kQuestionRoom = 48;
    const packets::Size text = measure(wording.symbols());
    return {std::min(text.width + (question ? kQuestionRoom : 2 * kBoxMargin), kScreenWidth),
            std::min(text.height + 2 * kBoxMargin, kScreenHeight)};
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
            draw_window(layer, font, window, data, data.tuning.windows.layouts[slot], (clock & kHalfBlink) != 0);
        }
    }
}

}  // namespace psx::world
