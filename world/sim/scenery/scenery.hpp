// The step's part in the picture: which detail pages are resident, the fog's preset, and the animations' counters.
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

/// The value of SceneryState::fog that the fog settles at. [decomp: func_800A63F0]
std::uint8_t settled_fog(std::uint8_t vehicle, TravelState context);

/// On entry, once the player and the camera are placed. The detail pages count as loaded at once.
void reset_scenery(SceneryState& scenery, const SceneryInputs& inputs);
/// At the start of a frame that lasts `vblanks`. `uptime` is DirectorState::uptime, with this frame counted.
void begin_scenery_frame(SceneryState& scenery, const Position& player, std::uint32_t uptime, std::uint32_t vblanks);
/// Once a frame, after the move.
void advance_scenery(SceneryState& scenery, const SceneryInputs& inputs);

}  // namespace psx::world
