// Particles and decals.
#pragma once

#include <psxworld/world/stage.hpp>

namespace psx::world {

/// Once a frame, after place_objects(): runs the emitters, which draw from generator A, and moves every particle.
void advance_effects(State& state, Stage& stage);

}  // namespace psx::world
