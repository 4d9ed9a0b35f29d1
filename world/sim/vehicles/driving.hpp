// Cars, the Garden and the Ragnarok steer like tanks.
#pragma once

#include <cstdint>

#include "world/sim/camera/camera_state.hpp"
#include "world/sim/vehicles/intent.hpp"
#include "world/sim/vehicles/player.hpp"

namespace psx::world {

void turn_vehicle(Player& player, const Intent& intent, const Camera& camera);

/// After turn_vehicle(): changes the velocity, and returns the wanted move.
gte::Vector accelerate(Player& player, std::int32_t throttle, std::int32_t top_speed);

}  // namespace psx::world
