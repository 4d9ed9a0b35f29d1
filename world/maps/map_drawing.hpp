#pragma once

#include <psxworld/world/formats/game_data.hpp>
#include <psxworld/world/render/scene.hpp>
#include <psxworld/world/state.hpp>

namespace psx::world {

/// The globe, the small map or the full map, as the state has it, with their pointers and markers.
void draw_map(Layer& layer, const State& state, const GameData& data);

}  // namespace psx::world
