// The Ragnarok's take-off and landing. Each value moves by a step that is fixed when its move begins.
#include "world/sim/camera/camera.hpp"

namespace psx::world {

void film_ragnarok_docking(State& state, const MotionTuning& choices) {
    constexpr std::int32_t kWhole = 60, kSwing = 40;
    Camera& camera = state.camera;
    Lens& lens = camera.lens;
    Lens& step = camera.lens_step;
    const Player& player = state.player;
    const std::int32_t frame = state.docking.frame;
    const bool landing = state.context == TravelState::kRagnarokLands;
    const std::int32_t last_altitude = player.position.altitude + (kWhole - frame) * state.docking.step;
    const Lens goal = landing ? lens_for(VehicleClass::kFoot, state.docking.camera_mode, 0, choices)
                              : lens_for(VehicleClass::kRagnarok, 0, last_altitude, choices);

    // A take-off first swings behind the ship, and only then pulls back.
    const std::int32_t pull_start = landing ? 0 : kSwing + 1;
    if (frame == 0) {
        step = {.projection = (goal.projection - lens.projection) / kWhole};
        camera.yaw_step = gte::turn(player.heading, camera.yaw) / (landing ? kWhole : kSwing);
        camera.yaw_rate = 0;
        camera.retargeting = false;
    }
    if (frame == pull_start) {
        const std::int32_t frames = landing ? kWhole : kWhole - kSwing;
        step = {(goal.pitch - lens.pitch) / frames, (goal.offset_y - lens.offset_y) / frames,
                (goal.offset_z - lens.offset_z) / frames, step.projection, (goal.curvature - lens.curvature) / frames};
    }
    camera.yaw += landing || frame <= kSwing ? camera.yaw_step : 0;
    lens = {lens.pitch + step.pitch, lens.offset_y + step.offset_y, lens.offset_z + step.offset_z,
            lens.projection + step.projection, lens.curvature + step.curvature};
    if (frame == kWhole && !landing) {
        lens = goal;
    }
}

}  // namespace psx::world
