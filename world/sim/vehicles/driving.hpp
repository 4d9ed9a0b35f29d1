// Cars, the Garden and the Ragnarok steer like tanks: the pad turns them, and a throttle drives them. [klavierworks]
#pragma once

#include <cstdint>

#include "world/sim/vehicles/intent.hpp"
#include "world/sim/vehicles/player.hpp"

namespace psx::world {

/// Changes the player's heading. A vehicle turns half as fast while the camera lags behind it.
void turn_vehicle(Player& player, const Intent& intent, CameraBearing camera);

/// After turn_vehicle(): changes the player's velocity, and returns the wanted move.
gte::Vector accelerate(Player& player, std::int32_t throttle, std::int32_t top_speed);

}  // namespace psx::world
