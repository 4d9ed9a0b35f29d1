// Trains, and the boats and cars of scripted rides: everything that runs on a rail.
#pragma once

#include <array>
#include <cstdint>

#include "world/sim/vehicles/travel.hpp"

namespace psx::world {

/// How long a line stands at a station or at an end of its rail.
inline constexpr std::int16_t kStopFrames = 30;

/// Chooses and seats the lines. If the arrival is a ride, this sets the context and the player's place.
void start_lines(State& state, Runtime& runtime, const Arrival& arrival);
/// Gives the lines' cars their objects.
void add_line_bodies(State& state, Runtime& runtime);

/// The line that the player is on, or null.
const TrainLine* ridden_line(const State& state);
/// Puts the player in the middle car. With no line to ride, as when a script sets the context, it sets them free.
void ride_along(State& state);

/// How far along the rail a line's cars start, from the rear.
std::array<std::int32_t, 5> starting_distances(std::uint8_t rail, const MotionTuning& choices);

/// Car `place`, counted from the front.
constexpr auto& car_from_front(auto& line, std::size_t place) {
    return line.cars[line.forward ? place : line.car_count - 1 - place];
}

}  // namespace psx::world
