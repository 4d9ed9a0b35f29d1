// The steps of a live frame in which the player changes vehicle. A change touches the player, the objects, the camera,
// the travel state and the music, so the director carries it out.
#pragma once

#include "world/sim/director/runtime.hpp"

namespace psx::world {

/// Boarding and stepping off with Cross, and the end of the autopilot's flight. [klavierworks]
void run_boarding(State& state, Runtime& runtime);

/// The station's name, and getting on and off the trains. [decomp: func_800B1BCC]
void run_stations(State& state, Runtime& runtime);

/// Take-offs, landings and getting off the chocobo. Outside those, the camera's retargeting.
/// [decomp: func_800B56A0]
void run_docking(State& state, Runtime& runtime);

/// Starts the music of the player's vehicle, if that calls for a change.
void change_music(State& state, Events& events);

}  // namespace psx::world
