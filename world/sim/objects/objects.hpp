// Building the object table, and keeping it up to date.
#pragma once

#include <cstdint>

#include "world/sim/state/runtime.hpp"

namespace psx::world {

/// Appends an instance at the map's center. If the table is full, or the files lack the model, it says so; only a full
/// table gives kNoObject.
std::int8_t add_object(Objects& objects, Runtime& runtime, std::uint8_t model);
/// The same, in the table of 4 extra instances.
std::int8_t add_extra_object(Objects& objects, Runtime& runtime, std::uint8_t model);

/// Puts a vehicle where the save has it.
void park(Instance& instance, const SavedPose& pose);

/// What the spawn script's FF13 and FF14 do. `place` is a record of wmset section 10, or 128 and up for none.
void spawn_object(State& state, Runtime& runtime, std::uint8_t model, std::uint8_t place);

/// Once a frame, after the view is built: range, visibility, relative positions, anim modes, and setting an object on
/// the ground as it comes into range.
void place_objects(State& state, Runtime& runtime);

}  // namespace psx::world
