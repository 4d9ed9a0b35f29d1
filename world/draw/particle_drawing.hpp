#pragma once

#include "world/draw/frame.hpp"
#include "world/sim/effects/effects_state.hpp"

namespace psx::world {

/// Both pools. The GTE must hold the view.
void draw_particles(Frame& frame, const EffectsState& effects);

}  // namespace psx::world
