// The step's part in the picture: which detail pages are resident, and the fog's preset.
#pragma once

#include "world/sim/state/runtime.hpp"

namespace psx::world {

/// On entry, once the player and the camera are placed. The pages are there at once.
void reset_scenery(State& state, Runtime& runtime);
/// Once a frame, after the move.
void advance_scenery(State& state, Runtime& runtime);

}  // namespace psx::world
