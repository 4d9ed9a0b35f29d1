// What the birds do by themselves: the chocobo leaves when it is dismounted, and the chicobo follows the chocobo.
// The decompilation has neither routine. [klavierworks]
#pragma once

#include <cstdint>

#include "world/data/game_data.hpp"
#include "world/sim/core/travel_state.hpp"
#include "world/sim/terrain/terrain.hpp"
#include "world/sim/vehicles/player.hpp"
#include "world/sim/vehicles/vehicles_state.hpp"

namespace psx::world {

/// Shows the rider and the bird at `time` of the dismount's animation, and sends the bird off half way through.
void play_dismount(ChocoboRun& run, Player& player, Objects& objects, std::int32_t time);

/// One frame of the bird's run along the path that the search found. Ends the run when the bird has gone.
void advance_chocobo_run(ChocoboRun& run, Objects& objects, TravelState context, const Terrain& terrain,
                         const GameData& data);

/// Adds the chocobo's pose to the trail, and moves the chicobo along the trail. The chicobo falls back while the
/// chocobo moves, and closes up when the chocobo rests.
void advance_trail(Trail& trail, Objects& objects, const Player& player, const ChocoboRun& run, const GameData& data);

}  // namespace psx::world
