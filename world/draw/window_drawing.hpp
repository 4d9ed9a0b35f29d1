// The message windows.
#pragma once

#include <cstdint>

#include "world/draw/text_drawing.hpp"

namespace psx::world {

packets::Size box_size(const Wording& wording, bool question);

void draw_box(Layer& layer, packets::Area box, packets::Color color);
/// Points at the line of text that starts kCursorRoom to the right of `corner`.
void draw_cursor(Layer& layer, packets::Point corner);

/// `clock` counts vertical blanks.
void draw_windows(Layer& layer, const SheetPlace& font, const WindowsState& windows, const GameData& data,
                  std::uint32_t clock);

}  // namespace psx::world
