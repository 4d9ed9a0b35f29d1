// What the player's vehicle throws up from the ground that it is on.
#pragma once

#include "world/sim/state/runtime.hpp"

namespace psx::world {

/// The emitters. They draw from generator A.
void emit_effects(State& state, Runtime& runtime);

/// Once a frame, after place_objects(): the emitters, then every particle's step.
void advance_effects(State& state, Runtime& runtime);

}  // namespace psx::world
