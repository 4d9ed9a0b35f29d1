#include "world/sim/vehicles/steering.hpp"

#include "world/sim/vehicles/driving.hpp"
#include "world/sim/vehicles/ragnarok.hpp"
#include "world/sim/vehicles/traits.hpp"
#include "world/sim/vehicles/walker.hpp"

namespace psx::world {

Steering steer(Player& player, const Intent& intent, CameraBearing camera, bool out_of_fuel,
               const MotionTuning& tuning) {
    const VehicleTraits& traits = traits_of(player.vehicle_class());
    switch (player.vehicle_class()) {
        case VehicleClass::kFoot:
        case VehicleClass::kChocobo:
        case VehicleClass::kOther:
            return steer_walker(player, intent, camera.yaw);
        case VehicleClass::kCar:
        case VehicleClass::kGarden:
            turn_vehicle(player, intent, camera);
            return {accelerate(player, intent.throttle, out_of_fuel ? tuning.pushed_car_speed : traits.top_speed)};
        case VehicleClass::kRagnarok:
            return {fly(player, intent, camera, tuning)};
        case VehicleClass::kTrain:
        case VehicleClass::kBoat:
            break;
    }
    return {};
}

}  // namespace psx::world
