// What is drawn over the world or in its place: the pause screen, the fade and the placeholder screens.
#pragma once

#include "world/draw/window_drawing.hpp"
#include "world/sim/director/placeholder_screens.hpp"

namespace psx::world {

/// The screen that stands in for a field, a battle or the menu. [ours]
void draw_placeholder(Layer& layer, const InterfaceArt& art, const DirectorState& director, const SaveData& save,
                      const PlaceholderOptions& lines, const GameData& data);

/// [ours]
void draw_pause(Layer& layer, const SheetPlace& font);

/// Darkens the whole screen by `levels` of the 31 that a color channel has. The game draws one quad for each level
/// [decomp: func_8009A4DC]. A single quad gives the same pixels in a fraction of the GPU's time.
void draw_fade(Layer& layer, std::int32_t levels, bool in_one_quad);

}  // namespace psx::world
