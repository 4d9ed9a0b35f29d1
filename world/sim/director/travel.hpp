// The steps of a frame that move the player, the camera and the objects, in the order in which step() takes them.
#pragma once

#include <cstdint>
#include <optional>

#include "world/sim/director/runtime.hpp"
#include "world/sim/vehicles/intent.hpp"

namespace psx::world {

/// Steers the player's vehicle, and then moves the camera and builds the view. The pad counts only in a live frame.
/// Returns the wanted move.
gte::Vector steer_and_look(State& state, Runtime& runtime);

/// Returns the field entrance to leave for, if the player's ride has reached its end.
std::optional<std::uint8_t> run_trains(State& state, Runtime& runtime);

/// The dismounted chocobo's search for a path, and its run.
void run_chocobo(State& state, Runtime& runtime);

/// Turns the objects, and works out where the view shows them.
void update_objects(State& state, Runtime& runtime);

/// Probes the ground, tests contacts and commits the move.
void make_move(State& state, Runtime& runtime, const gte::Vector& wanted);

/// Animates the leader and the birds, and gives the player's pose to the objects that carry the player.
void update_party(State& state, const GameData& data);

/// Puts the camera straight where it belongs, and builds the view. For an arrival.
void reset_camera(State& state, Runtime& runtime);

}  // namespace psx::world
