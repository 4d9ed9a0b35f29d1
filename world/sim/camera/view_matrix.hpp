// From the camera to the view that the frame is drawn with.
#pragma once

#include "world/data/motion_tuning.hpp"
#include "world/sim/camera/camera_state.hpp"
#include "world/sim/core/travel_state.hpp"
#include "world/sim/vehicles/player.hpp"

namespace psx::world {

/// The point that the view is built round, counted from the corner of the player's square. In the Garden that point is
/// kept above the sea. [decomp: func_800AC468]
gte::Vector view_focus(const Position& focus, const Player& player);

/// The view matrix [decomp: func_800ACC68], and the center of the terrain that is drawn, which lies ahead of the player
/// [decomp: func_8009C070].
View build_view(const Camera& camera, const Player& player, TravelState context, const MotionTuning& tuning);

}  // namespace psx::world
