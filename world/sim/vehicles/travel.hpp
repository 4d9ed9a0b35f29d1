// What the director calls to put the player in the world, to move them, and to take them out of it.
#pragma once

#include <cstdint>
#include <optional>

#include "world/sim/state/runtime.hpp"
#include "world/sim/vehicles/intent.hpp"

namespace psx::world {

struct Arrival {
    Position position;
    Angle heading;
    Angle camera_yaw;
    std::uint8_t vehicle = vehicle::kFoot;
    /// The landing point that a field named, or kNone. With a train's code, 64 to 67 start on board a regular train.
    std::uint8_t entry = kNone;
    /// With a train, boat or car, a field entrance here starts a scripted ride to it, on rail `entry` mod 14.
    std::uint8_t destination = kNone;
};

/// Where the save has the party or, in a vehicle that has a pose of its own, that vehicle.
Arrival saved_arrival(const WorldBlock& block, std::uint8_t vehicle);

/// On entry, after the spawn script: adds the parked cars and the trains, and places the player and the camera.
void arrive(State& state, Runtime& runtime, const Arrival& arrival);

/// On exit: writes the poses of the party and of the vehicles present, the parked car, and the camera's yaw and mode.
void save_poses(State& state);

/// Whether the party could step out of the Garden or the Ragnarok here, and whether it could stand here.
bool can_park(const State& state, Runtime& runtime);

/// Flies the Ragnarok to a destination's x and z.
void start_autopilot(State& state, const Position& target);

/// Emits the music event, if the vehicle and the save's request call for another track.
void choose_music(State& state, Runtime& runtime);

// The frame's steps, in their order.

struct Steering {
    gte::Vector wanted;
    /// The walker is in the middle of turning round.
    bool turning = false;
};

/// Steers, moves the camera and builds the view. Input counts only if `live`.
Steering steer(State& state, Runtime& runtime, bool live);
/// Returns the field entrance to leave for, when the player's ride has reached its end.
std::optional<std::uint8_t> advance_trains(State& state, Runtime& runtime);
/// The dismounted chocobo's search and run.
void advance_chocobo(State& state, Runtime& runtime);
/// Boarding and stepping off with Cross, and the end of the autopilot. For live frames.
void handle_boarding(State& state, Runtime& runtime);
/// Probes the ground, tests contacts and commits the move.
void move_player(State& state, Runtime& runtime, const Steering& steering);
/// Copies the player's pose to its objects, animates them, moves the chicobo and burns fuel.
void follow_player(State& state, Runtime& runtime);
/// The questions at stations. `station` is the station script's result, or negative. For live frames.
void run_stations(State& state, Runtime& runtime, int station);
/// Take-offs, landings and the chocobo dismount. For live frames.
void advance_docking(State& state, Runtime& runtime);

}  // namespace psx::world
