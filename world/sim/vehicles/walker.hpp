// On foot and on a chocobo there is no inertia, and the pad's directions are those of the camera.
#pragma once

#include <cstdint>

#include "world/data/game_data.hpp"
#include "world/sim/core/random.hpp"
#include "world/sim/core/travel_state.hpp"
#include "world/sim/vehicles/intent.hpp"
#include "world/sim/vehicles/player.hpp"

namespace psx::world {

/// Returns the wanted move, and turns the player's heading toward it. The heading matters only to the picture and to
/// the camera. [klavierworks]
Steering steer_walker(Player& player, const Intent& intent, Angle camera_yaw);

/// A chocobo's altitude over this ground. In water it rises if Player::speed, which is still that of the frame before,
/// is not 0, and otherwise it sinks. [decomp: func_800A3C9C]
std::int32_t chocobo_altitude(const Player& player, const Ground& ground);

/// Advances the leader's animation, and the chocobo's while it is ridden. At rest, a draw from generator A decides
/// when a gesture starts. [klavierworks]
void animate_walker(Player& player, Objects& objects, Generator generator_a, TravelState context, const GameData& data);

/// The next key of `clip`. After the last key, or from another clip, that is the first key.
ClipTime loop_clip(ClipTime at, std::uint8_t clip, const Character* character);

}  // namespace psx::world
