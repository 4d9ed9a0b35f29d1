#include "world/draw/window_drawing.hpp"

#include <psxworld/gpu/packets/settings.hpp>
#include "world/draw/window_art.hpp"

namespace psx::world {
namespace {

// The geometry in this file is that of the game's window code, which its main program holds. [decomp: btl_sfx.c]

/// [decomp: func_8009B358]
constexpr packets::Point corner_of(const WindowLayout& layout, packets::Size box) {
    const std::int32_t left = layout.alignment == Alignment::kTopLeft     ? 0
                              : layout.alignment == Alignment::kTopCenter ? box.width >> 1
                                                                          : box.width;
    return {layout.anchor.x - left, layout.anchor.y - (layout.alignment == Alignment::kBottomRight ? box.height : 0)};
}

/// A box grows from its middle. `scale` is in 4096ths.
constexpr packets::Area scaled_box(packets::Area full, std::int32_t scale) {
    const auto start = [scale](std::int32_t at, std::int32_t size) { return at + (size >> 1) - (size * scale >> 13); };
    return {{start(full.corner.x, full.size.width), start(full.corner.y, full.size.height)},
            {full.size.width * scale >> 12, full.size.height * scale >> 12}};
}

void select_window_art(Layer& layer, const SheetPlace& art) {
    layer.add(packets::DrawMode(art.page, {.dither = false}));
}

/// Makes the sprites that follow repeat one square of the window's sheet.
void repeat_tile(Layer& layer, const SheetPlace& art, std::int32_t u, std::int32_t v, std::int32_t side) {
    layer.add(packets::TextureWindow(art.uv(u, v), {side, side}));
}

void draw_background(Layer& layer, const SheetPlace& art, packets::Area full, packets::Area scaled,
                     packets::Color tint) {
    constexpr std::int32_t kStrip = 128;
    const std::int32_t width = full.size.width & ~1;
    repeat_tile(layer, art, window_art::kBackground.u, window_art::kBackground.v, window_art::kBackgroundSide);
    for (std::int32_t x = 0; x < width; x += kStrip) {
        add_clipped(layer,
                    {tint,
                     {full.corner.x + x, full.corner.y},
                     {},
                     art.clut(window_art::kBackgroundPalette),
                     {std::min(kStrip, width - x), full.size.height}},
                    scaled);
    }
}

/// The edges, and then the corners. A box too small for whole corners shows the outer part of each.
void draw_frame(Layer& layer, const SheetPlace& art, packets::Area box) {
    using window_art::kFrame;
    using window_art::kPieceSide;
    constexpr std::int32_t kLongestSprite = 240;
    const std::int32_t width = std::min(box.size.width / 2, kPieceSide),
                       height = std::min(box.size.height / 2, kPieceSide);
    const auto x_of = [&](std::int32_t right) { return box.corner.x + right * (box.size.width - width); };
    const auto y_of = [&](std::int32_t bottom) { return box.corner.y + bottom * (box.size.height - height); };
    const auto add = [&](packets::Point at, packets::Uv uv, packets::Size size) {
        layer.add(packets::Sprite{packets::kNeutral, at, uv, art.clut(window_art::kFramePalette), size});
    };

    if (const std::int32_t length = box.size.height - 2 * kPieceSide; length > 0) {
        for (const std::int32_t right : {0, 1}) {
            repeat_tile(layer, art, kFrame.u + 2 * kPieceSide * right, kFrame.v + kPieceSide, kPieceSide);
            add({x_of(right), box.corner.y + kPieceSide}, {right * (kPieceSide - width), 0}, {width, length});
        }
    }
    if (const std::int32_t length = (box.size.width - 2 * kPieceSide + 1) & ~1; length > 0) {
        for (const std::int32_t bottom : {0, 1}) {
            repeat_tile(layer, art, kFrame.u + kPieceSide, kFrame.v + 2 * kPieceSide * bottom, kPieceSide);
            for (std::int32_t x = 0; x < length; x += kLongestSprite) {
                add({box.corner.x + kPieceSide + x, y_of(bottom)}, {0, bottom * (kPieceSide - height)},
                    {std::min(kLongestSprite, length - x), height});
            }
        }
    }
    layer.add(packets::TextureWindow());
    for (std::int32_t corner = 0; corner < 4; ++corner) {
        const std::int32_t right = corner % 2, bottom = corner / 2;
        add({x_of(right), y_of(bottom)},
            art.uv(kFrame.u + right * (3 * kPieceSide - width), kFrame.v + bottom * (3 * kPieceSide - height)),
            {width, height});
    }
}

void draw_icon(Layer& layer, const SheetPlace& art, packets::Point at, packets::Uv icon, packets::Size size) {
    select_window_art(layer, art);
    layer.add(
        packets::Sprite{packets::kNeutral, at, art.uv(icon.u, icon.v), art.clut(window_art::kFramePalette), size});
}

/// Our background is a dark gray, so a layout's color is brightened to bring it out. [ours]
constexpr packets::Color background_tint(PaddedColor color) {
    const auto brightened = [](std::int32_t channel) { return std::min(channel * 3 / 2, 255); };
    return {brightened(color.r), brightened(color.g), brightened(color.b)};
}

void draw_window(Layer& layer, const InterfaceArt& art, const Window& window, const WindowLayout& layout,
                 const GameData& data, const WindowContext& context) {
    constexpr std::int32_t kTextInset = 6, kSmallestTextArea = 12, kMarkerInset = 18;
    constexpr std::uint32_t kHalfBlink = 16;
    const Wording wording(data, window.message, window.question, context.saved, context.button_labels);
    const packets::Size size = box_size(wording, window.question);
    const packets::Area full = {corner_of(layout, size), size};
    const packets::Area scaled = scaled_box(full, window.size * (gte::kOne / Window::kFullSize));
    draw_box(layer, art.window, full, scaled,
             data.scenery.extended ? background_tint(layout.color) : packets::kNeutral);

    const std::int32_t text_width = scaled.size.width - 2 * kTextInset,
                       text_height = scaled.size.height - 2 * kTextInset;
    if (text_width < kSmallestTextArea || text_height < kSmallestTextArea) {
        return;
    }
    const bool asking = window.question && window.page == window.last_page;
    const bool dim = (context.clock & kHalfBlink) != 0;
    const packets::Point start = {full.corner.x + kBoxMargin, full.corner.y + kBoxMargin};
    select_font(layer, art.font);
    draw_symbols(layer, art.font, wording.page(window.page),
                 {.corner = start,
                  .typed = {window.progress, typing_speed(data, context.saved)},
                  .answer_indent = asking ? kCursorRoom : 0,
                  .dim = dim,
                  .clip = {{scaled.corner.x + kTextInset, scaled.corner.y + kTextInset}, {text_width, text_height}}});
    if (!window.page_printed()) {
        return;
    }
    // The game marks only a page that ends in code 07. With an extension section, every page but the last is marked.
    const bool marked =
        window.page != window.last_page && (data.scenery.extended || wording.page_is_marked(window.page));
    if (asking) {
        draw_cursor(layer, art.window, full.corner.x, start.y + kWindowLinePitch * (1 + window.cursor));
    } else if (marked && !dim) {
        draw_icon(layer, art.window,
                  {full.corner.x + size.width - kMarkerInset, full.corner.y + size.height - kMarkerInset},
                  window_art::kNextPage, window_art::kNextPageSize);
    }
}

}  // namespace

packets::Size box_size(const Wording& wording, bool question) {
    // The game has no limit. Ours keeps a box of any text within what the GPU can draw.
    constexpr std::int32_t kLargestBox = 511;
    const packets::Size text = measure(wording.symbols());
    return {std::min(text.width + 2 * kBoxMargin + (question ? kCursorRoom : 0), kLargestBox),
            std::min(text.height + 2 * kBoxMargin, kLargestBox)};
}

void draw_box(Layer& layer, const SheetPlace& art, packets::Area full, packets::Area scaled, packets::Color tint) {
    select_window_art(layer, art);
    draw_background(layer, art, full, scaled, tint);
    draw_frame(layer, art, scaled);
}

void draw_cursor(Layer& layer, const SheetPlace& art, std::int32_t box_left, std::int32_t line_top) {
    constexpr packets::Point kOffset = {10, 3};
    draw_icon(layer, art, {box_left + kOffset.x, line_top + kOffset.y}, window_art::kCursor, window_art::kCursorSize);
}

void draw_windows(Layer& layer, const InterfaceArt& art, const WindowsState& windows, const GameData& data,
                  const WindowContext& context) {
    const auto& layouts = data.tuning.windows.layouts;
    // An insertion sort by layer, which keeps the windows of one layer in the order of their numbers.
    std::array<int, kWindowSlots> order{};
    std::size_t count = 0;
    for (int id = 0; id < kWindowSlots; ++id) {
        if (windows.slots[id].size != 0) {
            std::size_t at = count++;
            for (; at > 0 && layouts[order[at - 1]].layer > layouts[id].layer; --at) {
                order[at] = order[at - 1];
            }
            order[at] = id;
        }
    }
    for (const int id : std::span(order).first(count)) {
        draw_window(layer, art, windows.slots[id], layouts[id], data, context);
    }
}

}  // namespace psx::world
