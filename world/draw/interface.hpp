// What is drawn over the world, or in its place.
#pragma once

#include "world/draw/painting.hpp"
#include "world/sim/state/state.hpp"

namespace psx::world {

/// If not, the picture is a card on black.
constexpr bool shows_world(const State& state) { return state.director.shows_world(); }

/// Windows, cards and the fade. `font` is where font_sheet() is.
void draw_interface(const State& state, const GameData& data, Layer& layer, const SheetPlace& font);

}  // namespace psx::world
