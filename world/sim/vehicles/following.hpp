#pragma once

#include "world/sim/state/state.hpp"

namespace psx::world {

/// Gives the player's pose to the reserved objects that carry it, and shows those that are in play.
void copy_pose_to_slots(State& state);

}  // namespace psx::world
