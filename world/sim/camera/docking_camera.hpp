// The camera during the Ragnarok's take-off and landing. [klavierworks]
#pragma once

#include "world/data/motion_tuning.hpp"
#include "world/sim/camera/camera_state.hpp"
#include "world/sim/vehicles/player.hpp"
#include "world/sim/vehicles/vehicles_state.hpp"

namespace psx::world {

/// One frame, after advance_docking(). Each of the camera's numbers moves by a step that is fixed when its move begins.
void update_docking_camera(Camera& camera, const Player& player, const Docking& docking, const MotionTuning& tuning);

/// Whether the focus keeps its altitude, as it does while a take-off swings the camera behind the ship.
bool holds_focus_altitude(TravelState context, const Docking& docking);

}  // namespace psx::world
