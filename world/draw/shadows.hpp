#pragma once

#include "world/draw/frame.hpp"

namespace psx::world {

/// Two subtractive quads on the ground, under a person, a bird or a vehicle that is not on rails.
void draw_shadow(Frame& frame, const Instance& instance, int index);

}  // namespace psx::world
