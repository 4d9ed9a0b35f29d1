// What the birds do by themselves: the chocobo leaves when it is dismounted, and the chicobo follows it.
#pragma once

#include <cstdint>

#include "world/sim/state/runtime.hpp"

namespace psx::world {

void start_path_search(State& state);

/// One step of the search. False when it is over for this frame.
bool search_step(State& state, const Terrain& terrain);

/// Shows the dismount at `time`, and sends the bird off half way through.
void play_dismount(State& state, std::int32_t time);

void follow_trail(State& state, const GameData& data);

}  // namespace psx::world
