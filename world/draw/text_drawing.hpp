// Text as sprites, one for each glyph.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "world/draw/font.hpp"
#include "world/draw/scene.hpp"
#include "world/sim/camera/camera_state.hpp"
#include "world/sim/windows/wording.hpp"

namespace psx::world {

/// The distance from a box's edge to its text, and from the top of one line to the top of the next.
/// [decomp: func_8009B358, func_8002E680]
inline constexpr std::int32_t kBoxMargin = 8, kWindowLinePitch = 16;

/// The width of the widest line and the height of the tallest page, in pixels. [decomp: func_8002E680]
packets::Size measure(std::span<const Symbol> symbols);

/// How far the typing of a page has come.
struct TypedSoFar {
    std::uint32_t ticks = UINT16_MAX;
    /// See typing_speed().
    std::uint16_t speed = UINT16_MAX;
};

/// Where and how draw_symbols() writes.
struct Pen {
    /// The top left of the first glyph.
    packets::Point corner;
    text::Color color = text::Color::kWhite;
    /// By default, all of the text.
    TypedSoFar typed;
    /// How far the second and third lines, which are a question's answers, are moved to the right.
    std::int32_t answer_indent = 0;
    /// Blinking text is in the dim half of its period.
    bool dim = false;
    /// Nothing is drawn outside this part of the screen.
    packets::Area clip = {{}, {kScreenWidth, kScreenHeight}};
};

/// Adds the part of the sprite that is inside `clip`, if any.
void add_clipped(Layer& layer, packets::Sprite sprite, packets::Area clip);

/// Selects the font's texture page, which draw_symbols() needs. Semi-transparent tiles then blend half and half.
void select_font(Layer& layer, const SheetPlace& font);

void draw_symbols(Layer& layer, const SheetPlace& font, std::span<const Symbol> symbols, const Pen& pen);
/// Selects the font, and draws white text.
void draw_text(Layer& layer, const SheetPlace& font, packets::Point corner, std::string_view ascii);

}  // namespace psx::world
