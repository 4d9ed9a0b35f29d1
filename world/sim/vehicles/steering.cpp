#include "world/sim/camera/camera.hpp"
#include "world/sim/vehicles/car.hpp"
#include "world/sim/vehicles/driving.hpp"
#include "world/sim/vehicles/ragnarok.hpp"
#include "world/sim/vehicles/trains.hpp"
#include "world/sim/vehicles/traits.hpp"
#include "world/sim/vehicles/travel.hpp"
#include "world/sim/vehicles/walker.hpp"

namespace psx::world {
namespace {

Steering steer_vehicle(State& state, const Intent& intent, const MotionTuning& choices) {
    Player& player = state.player;
    const VehicleTraits& traits = traits_of(player.vehicle_class());
    if (const std::int32_t side = traits.walks() ? intent.side_pressed : intent.side_held; side != 0) {
        player.slides_left = side < 0;
    }
    switch (player.vehicle_class()) {
        case VehicleClass::kFoot:
        case VehicleClass::kChocobo:
            return steer_walker(player, intent, state.camera.yaw);
        case VehicleClass::kCar:
        case VehicleClass::kGarden:
            turn_vehicle(player, intent, state.camera);
            return {accelerate(player, intent.throttle,
                               is_out_of_fuel(state) ? choices.pushed_car_speed : traits.top_speed)};
        case VehicleClass::kRagnarok:
            return {fly(player, intent, state.camera, choices)};
        case VehicleClass::kTrain:
        case VehicleClass::kBoat:
            break;
    }
    return {};
}

}  // namespace

Steering steer(State& state, Runtime& runtime, bool live) {
    const MotionTuning& choices = runtime.data.tuning.motion;
    Intent intent = live && state.context == TravelState::kFree ? read_intent(state.input) : Intent();
    Steering steering;
    if (is_on_rails(state.context)) {
        ride_along(state);
    } else if (state.context == TravelState::kAutopilot && state.player.vehicle == vehicle::kRagnarok) {
        intent = fly_autopilot(state, live && state.input.pressed(button::kTriangle), choices, steering.wanted);
    } else {
        steering = steer_vehicle(state, intent, choices);
    }
    move_camera(state, runtime, intent, steering.turning);
    return steering;
}

}  // namespace psx::world
