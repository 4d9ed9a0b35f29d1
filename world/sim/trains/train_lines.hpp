// Setting up the lines: which rails they run on, where their cars stand, and the objects that show them.
#pragma once

#include <cstdint>
#include <optional>

#include "world/data/game_data.hpp"
#include "world/sim/core/travel_state.hpp"
#include "world/sim/terrain/terrain.hpp"
#include "world/sim/trains/track.hpp"
#include "world/sim/vehicles/player.hpp"

namespace psx::world {

/// How long a line stands at a station or at an end of its rail. [klavierworks]
inline constexpr std::int16_t kStopFrames = 30;

/// With a train's code, these four landing points start the player on board a regular train: on rail 0 forward and
/// backward, then on rail 1 forward and backward. [klavierworks]
inline constexpr std::uint8_t kFirstStationEntry = 64, kLastStationEntry = 67;

/// Whether a field that names this vehicle means a train.
constexpr bool is_train(std::uint8_t code) {
    return class_of(code) == VehicleClass::kTrain || code == vehicle::kAnyTrain;
}

/// Rail 0 has station 0 on its way and this station at its far end. Rail 1 has station 2.
inline constexpr std::uint8_t kTerminus = 1;

/// The station at which a line stands. [decomp: func_800BD640]
constexpr std::optional<std::uint8_t> station_of(const TrainLine& line) {
    if (!line.at_stop || line.rail > 1) {
        return std::nullopt;
    }
    if (line.stops == 1) {
        return line.rail == 0 ? 0 : 2;
    }
    return line.rail == 0 && !line.forward && line.stops == 0 ? std::optional(kTerminus) : std::nullopt;
}

inline Track track_of(const TrainLine& line, const GameData& data) { return {data.rails[line.rail], line.forward}; }

/// The car at `place`, counted from the front.
constexpr auto& car_from_front(auto& line, std::size_t place) {
    return line.cars[line.forward ? place : line.car_count - 1 - place];
}

/// How far along the rail car number `car` of a line starts. The rearmost car starts at 0. [decomp: func_800B7080]
std::int32_t starting_distance(const TrainLine& line, std::size_t car, const MotionTuning& tuning);

/// Puts the cars at their starting distances from the start of `leg`. [decomp: func_800B7530]
void seat_cars(TrainLine& line, const GameData& data, std::int32_t leg);

/// What a field can say about a ride when it sends the player to the world map.
struct RideRequest {
    std::uint8_t vehicle = vehicle::kFoot;
    /// The landing point that the field named, or kNone.
    std::uint8_t entry = kNone;
    /// With a train, boat or car, a field entrance here starts a scripted ride to that entrance. The rail is `entry`
    /// modulo 14, and the ride runs backward if `entry` is 14 or more. [klavierworks]
    std::uint8_t destination = kNone;
};

/// Chooses the lines that run, and seats their cars. Returns the player's travel state: a ride, or kFree.
TravelState start_lines(Trains& trains, const RideRequest& request, std::uint8_t train_flags, const GameData& data,
                        Reporter& reporter);

/// Adds an object for each car that has a body. A scripted boat or car has the model of `vehicle`.
void add_bodies(TrainLine& line, Objects& objects, std::uint8_t vehicle, const GameData& data, Reporter& reporter);

/// The terrain that trains are set on, and the squares of that terrain which are in memory.
struct RailBed {
    Terrain terrain;
    SquareBox drawn;
};

/// Moves the line's objects to where its cars are, and points each at its neighbor [decomp: func_800B3868]. A train
/// whose rail is near the ground is set on the ground [wiki].
void pose_bodies(Objects& objects, const TrainLine& line, const RailBed& bed, const MotionTuning& tuning);

/// The line that the player is on, or null.
const TrainLine* ridden_line(const Trains& trains, TravelState context, VehicleClass riding);

/// Puts the player in the line's middle car, facing ahead. [decomp: func_800BE8B0]
void ride_along(Player& player, const TrainLine& line);

}  // namespace psx::world
