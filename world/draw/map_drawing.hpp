#pragma once

#include "world/data/game_data.hpp"
#include "world/draw/scene.hpp"
#include "world/sim/state/state.hpp"

namespace psx::world {

/// The globe, the small map or the full map, as the state has it, with their pointers and markers.
void draw_map(Layer& layer, const State& state, const GameData& data);

}  // namespace psx::world
