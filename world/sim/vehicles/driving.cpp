#include "world/sim/vehicles/driving.hpp"

#include "world/sim/vehicles/traits.hpp"

namespace psx::world {

void turn_vehicle(Player& player, const Intent& intent, CameraBearing camera) {
    constexpr std::int32_t kLagsFrom = 512;
    // The game does not wrap this difference, so the camera also seems to lag across north.
    const bool lags = camera.follows_heading && magnitude(camera.yaw.units() - player.heading.units()) >= kLagsFrom;
    player.heading += -intent.steer >> (traits_of(player.vehicle_class()).turn_shift + (lags ? 1 : 0));
}

gte::Vector accelerate(Player& player, std::int32_t throttle, std::int32_t top_speed) {
    const VehicleTraits& traits = traits_of(player.vehicle_class());
    if (throttle == 0) {
        player.velocity = approach(player.velocity, 0, traits.drag);
    } else {
        // Not std::clamp: the Ragnarok's limit can be negative, and then the game flips the sign every frame.
        const std::int32_t pushed = player.velocity + throttle / traits.throttle_divisor;
        player.velocity = pushed < -top_speed ? -top_speed : std::min(pushed, top_speed);
    }
    const gte::Vector wanted = polar(player.heading, player.velocity);
    if (traits.slide_shift != 0) {
        player.heading += player.slide >> traits.slide_shift;
    }
    return wanted;
}

}  // namespace psx::world
