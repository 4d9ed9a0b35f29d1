// Putting the player into the world, and taking the player's place back into the save.
#pragma once

#include <cstdint>

#include "world/sim/director/runtime.hpp"

namespace psx::world {

/// Where and how the player comes into the world.
struct Arrival {
    Position position;
    Angle heading;
    Angle camera_yaw;
    std::uint8_t vehicle = vehicle::kFoot;
    /// As in RideRequest.
    std::uint8_t entry = kNone, destination = kNone;
};

/// Where the save has the party or, in a vehicle that has a pose of its own, that vehicle.
/// [decomp: RestoreScenePlacement]
Arrival saved_arrival(const WorldBlock& block, std::uint8_t vehicle);

/// On entry, after the spawn script: adds the parked cars and the trains, and places the player and the camera.
void arrive(State& state, Runtime& runtime, const Arrival& arrival);

/// On exit: writes the poses of the party and of the vehicles present, the parked car, and the camera's yaw and mode.
void save_poses(State& state);

}  // namespace psx::world
