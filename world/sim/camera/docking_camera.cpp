#include "world/sim/camera/docking_camera.hpp"

#include "world/sim/camera/camera.hpp"

namespace psx::world {
namespace {

constexpr std::int32_t kLastFrame = 60, kSwingFrames = 40;

}  // namespace

void update_docking_camera(Camera& camera, const Player& player, const Docking& docking, const MotionTuning& tuning) {
    CameraParams& params = camera.params;
    CameraParams& step = camera.params_step;
    const std::int32_t frame = docking.frame - 1;
    const bool landing = docking.running == TravelState::kRagnarokLands;
    const std::int32_t last_altitude = player.position.altitude + (kLastFrame - frame) * docking.step;
    const CameraParams goal = landing ? camera_params_for(VehicleClass::kFoot, docking.camera_mode, 0, tuning)
                                      : camera_params_for(VehicleClass::kRagnarok, 0, last_altitude, tuning);

    // A take-off first swings behind the ship, and only then pulls back.
    const std::int32_t pull_start = landing ? 0 : kSwingFrames + 1;
    if (frame == 0) {
        step = {.projection = (goal.projection - params.projection) / kLastFrame};
        camera.yaw_step = gte::turn(player.heading, camera.yaw) / (landing ? kLastFrame : kSwingFrames);
        camera.yaw_rate = 0;
    }
    if (frame == pull_start) {
        const std::int32_t frames = landing ? kLastFrame : kLastFrame - kSwingFrames;
        step = {(goal.pitch - params.pitch) / frames, (goal.offset_y - params.offset_y) / frames,
                (goal.offset_z - params.offset_z) / frames, step.projection,
                (goal.curvature - params.curvature) / frames};
    }
    camera.yaw += landing || frame <= kSwingFrames ? camera.yaw_step : 0;
    params = {params.pitch + step.pitch, params.offset_y + step.offset_y, params.offset_z + step.offset_z,
              params.projection + step.projection, params.curvature + step.curvature};
    if (frame == kLastFrame && !landing) {
        params = goal;
    }
}

bool holds_focus_altitude(TravelState context, const Docking& docking) {
    return context == TravelState::kRagnarokTakesOff && docking.frame <= kSwingFrames;
}

}  // namespace psx::world
