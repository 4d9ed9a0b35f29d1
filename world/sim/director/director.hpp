// Runs the world, a frame at a time.
//
//     begin(state, runtime, start);
//     for (;;) {
//         step(state, runtime, read_pad());
//         for (const Event& event : runtime.events) { ... }
//         renderer.draw(state);
//     }
//
// Leaving for a field, a battle or the menu is an event, after which state.save holds the world. A host that has those
// parts of the game runs them, and calls begin() again. A host that goes on calling step() gets a placeholder screen
// instead, which takes the pad and leads back into the world.
#pragma once

#include "world/sim/core/pad.hpp"
#include "world/sim/director/runtime.hpp"
#include "world/sim/director/start.hpp"

namespace psx::world {

/// Replaces all of `state`.
void begin(State& state, Runtime& runtime, const Start& start);

/// One frame, which lasts state.vblanks() vertical blanks. Replaces runtime.events.
void step(State& state, Runtime& runtime, Pad pad);

}  // namespace psx::world
