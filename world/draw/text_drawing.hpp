// Text as GPU packets.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "world/draw/font.hpp"
#include "world/draw/scene.hpp"
#include "world/sim/windows/wording.hpp"

namespace psx::world {

/// Between a box's edge and its text, and the further room that a cursor takes.
inline constexpr std::int32_t kBoxMargin = 8, kCursorRoom = 16;

/// The widest line and the tallest page.
packets::Size measure(std::span<const Symbol> symbols);

struct Pen {
    packets::Point corner;
    text::Color color = text::Color::kWhite;
    /// Only what prints in this many ticks is drawn.
    std::uint32_t ticks = UINT32_MAX, ticks_per_glyph = 0;
    /// For the second and third lines.
    std::int32_t answer_indent = 0;
    /// Blinking text is in the dim half of its period.
    bool dim = false;
};

/// Sets the DrawMode that all but draw_text() need.
void select_font(Layer& layer, const SheetPlace& font);

void draw_symbols(Layer& layer, const SheetPlace& font, std::span<const Symbol> symbols, const Pen& pen);
void draw_text(Layer& layer, const SheetPlace& font, packets::Point corner, std::string_view ascii);

}  // namespace psx::world
