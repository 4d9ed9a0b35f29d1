// From what the player wants to the move that the vehicle tries to make.
#pragma once

#include "world/data/motion_tuning.hpp"
#include "world/sim/vehicles/intent.hpp"
#include "world/sim/vehicles/player.hpp"

namespace psx::world {

/// Steers whatever the player travels in, for one frame: changes the heading and the velocity. A car that is
/// `out_of_fuel` is pushed at a crawl [ours].
Steering steer(Player& player, const Intent& intent, CameraBearing camera, bool out_of_fuel,
               const MotionTuning& tuning);

}  // namespace psx::world
