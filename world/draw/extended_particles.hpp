// Our way of drawing particles, for worlds with an extension section. Unlike the game's, these particles keep their
// true size, sort in front of the vehicle that makes them, take the color zone's tint and fade out, and the flat kinds
// lie on the slope of the ground. [ours]
#pragma once

#include "world/draw/frame.hpp"
#include "world/sim/effects/effects_state.hpp"

namespace psx::world {

/// Draws both pools. It changes the GTE's matrix.
void draw_extended_particles(Frame& frame, const EffectsState& effects);

}  // namespace psx::world
