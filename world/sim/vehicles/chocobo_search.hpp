// A dismounted chocobo's search for a way to leave by. The search goes from triangle to triangle, each time through the
// edge that lies most nearly ahead. It tries up to eight directions, backs up at dead ends, and keeps the longest path.
// [klavierworks]
#pragma once

#include "world/sim/vehicles/player.hpp"
#include "world/sim/vehicles/surroundings.hpp"
#include "world/sim/vehicles/vehicles_state.hpp"

namespace psx::world {

void start_path_search(ChocoboRun& run, const Player& player);

/// One frame of the search, if a search is under way. The search stays within `drawn`, the squares that are in memory.
void advance_path_search(ChocoboRun& run, const Surroundings& around, const SquareBox& drawn);

}  // namespace psx::world
