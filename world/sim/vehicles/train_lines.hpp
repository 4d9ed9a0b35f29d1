// One line's cars: seating them, and showing them.
#pragma once

#include "world/sim/state/runtime.hpp"
#include "world/sim/vehicles/track.hpp"

namespace psx::world {

inline Track track_of(const TrainLine& line, const GameData& data) { return {data.rails[line.rail], line.forward}; }

/// Couples the cars with the rearmost at the start of `segment`.
void seat_cars(TrainLine& line, const GameData& data, std::int32_t segment);

/// Moves and turns the line's objects to where its cars are.
void pose_bodies(State& state, Runtime& runtime, const TrainLine& line);

}  // namespace psx::world
