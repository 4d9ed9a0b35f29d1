// Getting into a vehicle, and finding somewhere to get out.
#pragma once

#include <optional>

#include "world/sim/state/runtime.hpp"

namespace psx::world {

/// Looks for a place, `distance` from the player's vehicle, where one of class `placed` could be put down. It tries
/// eight directions, from the right side clockwise.
std::optional<Position> find_dismount_spot(const State& state, const Terrain& terrain, VehicleClass placed,
                                           std::int32_t distance);

/// Where the player would step off the present vehicle.
std::optional<Position> find_step_off(const State& state, const Terrain& terrain);

/// Puts the player there, on foot.
void step_off(State& state, Runtime& runtime, const Position& spot);

}  // namespace psx::world
