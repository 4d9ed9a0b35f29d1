// The chase camera, which follows the player.
#pragma once

#include <cstdint>

#include "world/data/motion_tuning.hpp"
#include "world/sim/camera/camera_state.hpp"
#include "world/sim/terrain/terrain.hpp"
#include "world/sim/vehicles/intent.hpp"
#include "world/sim/vehicles/player.hpp"

namespace psx::world {

/// The numbers that the camera settles on for a vehicle. `altitude` matters to the Ragnarok alone.
/// [decomp: func_8009FF0C, func_8009FF70, func_800A0000, func_800A009C]
CameraParams camera_params_for(VehicleClass vehicle, std::uint8_t mode, std::int32_t altitude,
                               const MotionTuning& tuning);

constexpr CameraBearing bearing_of(const Camera& camera) { return {camera.yaw, camera.mode == 0}; }

/// Puts the camera straight where it belongs. Its yaw and mode stay. [decomp: setupWorldMapView]
void snap_camera(Camera& camera, const Player& player, const MotionTuning& tuning);

/// The focus after one more frame of easing toward the point above the player. [decomp: func_800AC468]
Position follow_focus(const Position& focus, const Player& player);

/// Turns the camera by L1 and R1, or swings it round behind the player. `turning` is Steering::turning. [klavierworks]
void follow_yaw(Camera& camera, const Player& player, const Intent& intent, bool turning);

/// Tilts the camera with the Ragnarok's altitude, or raises it while terrain hides the player. Leaves the pitch alone
/// while it is being retargeted [inferred]. [klavierworks]
/// The game's camera levels out as the Ragnarok climbs, until it shows little but sky. `keeps_land_in_view` prevents
/// that, for a world with an extension section. [ours]
void follow_pitch(Camera& camera, const Player& player, const Intent& intent, const Terrain& terrain,
                  const MotionTuning& tuning, bool keeps_land_in_view);

}  // namespace psx::world
