#pragma once

#include "world/draw/frame.hpp"

namespace psx::world {

/// Both pools. The GTE must hold the view.
void draw_particles(Frame& frame);

}  // namespace psx::world
