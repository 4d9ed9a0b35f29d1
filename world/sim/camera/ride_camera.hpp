// The camera on a ride follows a track of keys from wmset section 17.
#pragma once

#include <cstdint>

#include "world/data/game_data.hpp"
#include "world/sim/camera/camera_state.hpp"
#include "world/sim/core/random.hpp"
#include "world/sim/trains/trains_state.hpp"

namespace psx::world {

/// Picks one of the tracks that belong to the ride's entry, with a draw from generator A. If the entry has no track,
/// the chase camera stays in use. [klavierworks]
void start_ride_camera(Camera& camera, Generator generator_a, const GameData& data, std::uint8_t entry);

/// One frame of the track. `line` is the line that the player rides, or null. Returns false if no track is in use.
/// [decomp: UpdateKeyframeCamera]
bool update_ride_camera(Camera& camera, const TrainLine* line, const Position& player, const GameData& data);

}  // namespace psx::world
