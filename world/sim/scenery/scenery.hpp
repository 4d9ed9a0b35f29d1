// The step's part in the picture: which detail pages are resident, and the fog's preset.
#pragma once

#include "world/data/game_data.hpp"
#include "world/sim/core/travel_state.hpp"
#include "world/sim/scenery/scenery_state.hpp"
#include "world/sim/terrain/terrain.hpp"
#include "world/sim/vehicles/player.hpp"
#include "world/sim/vehicles/vehicles_state.hpp"

namespace psx::world {

/// What the scenery depends on.
struct SceneryInputs {
    const Player& player;
    TravelState context = TravelState::kFree;
    const Docking& docking;
    /// The center of the terrain that is drawn.
    Position center;
    Terrain terrain;
    const GameData& data;
};

/// On entry, once the player and the camera are placed. The pages are there at once.
void reset_scenery(SceneryState& scenery, const SceneryInputs& inputs);
/// Once a frame, after the move.
void advance_scenery(SceneryState& scenery, const SceneryInputs& inputs);

}  // namespace psx::world
