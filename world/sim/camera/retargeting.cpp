#include "world/sim/camera/retargeting.hpp"

#include "world/sim/camera/camera.hpp"

namespace psx::world {
namespace {

void walk_toward(std::int32_t& value, bool& on_its_way, std::int32_t goal, std::int32_t rate) {
    if (on_its_way) {
        value = approach(value, goal, rate);
        on_its_way = value != goal;
    }
}

}  // namespace

void advance_retargeting(Camera& camera, Player& player, const MotionTuning& tuning) {
    constexpr CameraParams kRates = {.pitch = 16, .offset_y = 512, .offset_z = 512, .projection = 8, .curvature = 128};
    // Here the Ragnarok's pitch goes by the altitude of the ground, and not of the ship.
    const CameraParams goal = camera_params_for(player.vehicle_class(), camera.mode, player.ground.altitude, tuning);
    CameraParams& params = camera.params;
    Retargeting& pending = camera.pending;
    walk_toward(params.projection, pending.projection, goal.projection, kRates.projection);
    walk_toward(params.curvature, pending.curvature, goal.curvature, kRates.curvature);
    walk_toward(params.offset_y, pending.offset_y, goal.offset_y, kRates.offset_y);
    walk_toward(params.offset_z, pending.offset_z, goal.offset_z, kRates.offset_z);
    player.velocity = pending.velocity ? 0 : player.velocity;
    pending.velocity = false;

    if (camera.retargeting) {
        walk_toward(params.pitch, camera.retargeting, goal.pitch, kRates.pitch);
        // While terrain hides a walker, the game inverts the flag: a pitch on its way stops, and a pitch that has
        // arrived is held there.
        if (player.vehicle_class() == VehicleClass::kFoot && camera.mode == 0 && camera.player_hidden) {
            camera.retargeting = !camera.retargeting;
        }
    }
}

}  // namespace psx::world
