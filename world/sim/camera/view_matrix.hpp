// From the camera to the view that the frame is drawn with.
#pragma once

#include "world/data/motion_tuning.hpp"
#include "world/sim/camera/camera_state.hpp"
#include "world/sim/core/travel_state.hpp"
#include "world/sim/vehicles/player.hpp"

namespace psx::world {

/// The view matrix [decomp: func_800ACC68], and the center of the terrain that is drawn, which lies ahead of the player
/// [decomp: func_8009C070].
View build_view(const Camera& camera, const Player& player, TravelState context, const MotionTuning& tuning);

}  // namespace psx::world
