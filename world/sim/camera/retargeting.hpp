// After a change of vehicle or of camera mode, the camera's numbers walk to their new values, and each stops being
// driven once it has arrived. [decomp: func_8009F6EC]
#pragma once

#include "world/data/motion_tuning.hpp"
#include "world/sim/camera/camera_state.hpp"
#include "world/sim/vehicles/player.hpp"

namespace psx::world {

/// Sets all five numbers on their way, and has the vehicle stopped.
constexpr void retarget_for_vehicle(Camera& camera) {
    camera.retargeting = true;
    camera.pending = {true, true, true, true, true};
}

/// Sets the pitch and the projection on their way. The other three numbers stay wherever they have got to.
constexpr void retarget_for_mode(Camera& camera) {
    camera.retargeting = true;
    camera.pending = {.projection = true};
}

/// Sets only the projection on its way, since a ride's camera has the rest. [decomp: func_800B20E4]
constexpr void retarget_for_ride(Camera& camera) {
    camera.retargeting = false;
    camera.pending = {.projection = true};
}

constexpr void cancel_retargeting(Camera& camera) {
    camera.retargeting = false;
    camera.pending = {};
}

/// One step. Of the player, only the velocity is written.
void advance_retargeting(Camera& camera, Player& player, const MotionTuning& tuning);

}  // namespace psx::world
