// On foot and on a chocobo: no inertia, and directions relative to the camera.
#pragma once

#include "world/sim/vehicles/travel.hpp"

namespace psx::world {

/// Turns the player's heading, which is only for show and for the camera.
Steering steer_walker(Player& player, const Intent& intent, Angle camera_yaw);

/// A chocobo swims lower when it stops.
std::int32_t chocobo_altitude(const Player& player, const Ground& ground);

/// The leader's clip, and the bird's while it is ridden. Standing draws from generator A.
void animate_walker(State& state, const GameData& data);

/// One key on, round and round.
ClipTime loop_clip(ClipTime at, std::uint8_t clip, const Character* character);

}  // namespace psx::world
