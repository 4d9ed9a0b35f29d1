// Putting the player into the world.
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
    std::uint8_t camera_mode = 0;
    /// A field, or whoever starts the run, has named the vehicle. If that is a car, it replaces the car of the save.
    bool brings_vehicle = false;
    /// The altitude only says which floor is meant. Otherwise it is taken as it is, and the first move corrects it.
    bool finds_floor = false;
};

/// Where the save has the party or, in a vehicle that has a pose of its own, that vehicle.
/// [decomp: RestoreScenePlacement]
Arrival saved_arrival(const WorldBlock& block, std::uint8_t vehicle);

/// The arrival that a Start asks for: at the landing point that a field names, or else where the save says.
/// [decomp: InitPlayerPosition]
Arrival arrival_of(const Start& start, const GameData& data, Reporter& reporter);

/// The objects that follow those of the spawn script: the party's car, and the Jumbo Cactuar. [decomp: func_800AE0C8]
void add_unscripted_objects(State& state, Runtime& runtime, const Arrival& arrival);

/// On entry, after the spawn script: adds the remaining objects and the trains, and places the player and the camera.
void arrive(State& state, Runtime& runtime, const Arrival& arrival);

/// If no triangle at the player's position is within the player's reach, puts the player on the nearest. The game would
/// leave such a player stuck for good. [ours]
void rescue_stranded_player(Player& player, const Terrain& terrain);

}  // namespace psx::world
