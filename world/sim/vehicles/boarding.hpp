// Getting into a vehicle, and finding somewhere to get out.
#pragma once

#include <optional>

#include "world/sim/vehicles/player.hpp"
#include "world/sim/vehicles/surroundings.hpp"

namespace psx::world {

/// A vehicle that the player may get into.
struct Boarding {
    std::uint8_t code = 0;
    /// The object whose place and heading the player takes.
    std::int8_t object = kNoObject;
    /// The ground under that object.
    Ground ground;
};

/// The nearby object, if it is a vehicle that can be boarded from where the player stands. [decomp: func_800BD09C]
std::optional<Boarding> find_boarding(const Player& player, const Surroundings& around);

/// Puts the player into that vehicle. A car becomes the party's car. [klavierworks]
void board(Player& player, Objects& objects, const Boarding& boarding);

struct DismountSearch {
    /// At the altitude of its triangle, which in a forest is the canopy's. The next move lowers the walker.
    std::optional<Position> spot;
    /// The last object that stood in the way of a spot.
    std::int8_t last_obstacle = kNoObject;
};

/// Looks for a place, `distance` away from the player's vehicle, where the vehicle with the code `placed` could be put
/// down. Tries eight directions, clockwise from the right side. [decomp: func_800A2D50]
DismountSearch find_dismount_spot(const Player& player, const Surroundings& around, std::uint8_t placed,
                                  std::int32_t distance);

/// Where the player would step off the present vehicle. [decomp: func_800A2D50, func_800A3EE4]
std::optional<Position> find_step_off(const Player& player, const Surroundings& around);

/// The Ragnarok or a car that the party can change to from the Garden. The game's landing can end that way
/// [decomp: func_800B56A0]. We take it to do so when there is no spot to step off at, and that vehicle was the last
/// thing in the way [inferred].
std::optional<Boarding> find_transfer(const Player& player, const Surroundings& around);

/// Whether the party could step out of its vehicle here, and the vehicle could stand here. [decomp: func_8009C294]
bool can_park(const Player& player, const Surroundings& around);

/// Puts the player at `spot`, on foot and at rest. The next move finds the triangle there.
void step_off(Player& player, const Position& spot);

}  // namespace psx::world
