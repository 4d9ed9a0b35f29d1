// What is drawn over the world or in its place: the pause screen, the fade and the placeholder screens.
#pragma once

#include "world/draw/text_drawing.hpp"
#include "world/sim/director/placeholder_screens.hpp"

namespace psx::world {

/// The screen that stands in for a field, a battle or the menu. `font` is where font_sheet() is in VRAM.
void draw_placeholder(Layer& layer, const SheetPlace& font, const DirectorState& director, const SaveData& save,
                      const PlaceholderOptions& lines, const GameData& data);

void draw_pause(Layer& layer, const SheetPlace& font);

/// Darkens the whole screen by `levels` of the 31 that a color channel has.
void draw_fade(Layer& layer, std::int32_t levels);

}  // namespace psx::world
