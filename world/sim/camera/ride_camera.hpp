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

/// For boarding at a station: sets the clock to just before the key that follows the station's own.
/// [decomp: func_800BE5F8]
void skip_to_departure(Camera& camera, const GameData& data);

/// How a camera must be turned to look along a line of sight, and how long that line is. [decomp: func_800AC778]
struct Aim {
    Angle pitch, yaw;
    std::int32_t distance = 0;
};
Aim aim_along(const gte::Vector& sight);

/// One frame of the track. `line` is the line that the player rides, or null. Returns false if no track is in use.
/// [decomp: UpdateKeyframeCamera]
bool update_ride_camera(Camera& camera, const TrainLine* line, const Position& player, const GameData& data);

}  // namespace psx::world
