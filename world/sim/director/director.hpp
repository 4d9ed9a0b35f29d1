// Runs the world, a frame at a time.
//
//     begin(state, stage, start);
//     for (;;) {
//         step(state, stage, read_pad());
//         for (const Event& event : stage.events) { ... }
//         renderer.draw(state);
//     }
//
// Leaving for a field, a battle or the menu is an event, after which state.save holds the world. A host that has those
// parts of the game runs them, and calls begin() again. One that goes on calling step() gets a card in their place,
// which takes the pad and leads back into the world.
#pragma once

#include "world/sim/director/start.hpp"
#include "world/sim/state/pad.hpp"
#include "world/sim/state/runtime.hpp"

namespace psx::world {

/// Replaces all of `state`.
void begin(State& state, Runtime& runtime, const Start& start);

/// One frame, which lasts state.vblanks(). Replaces stage.events.
void step(State& state, Runtime& runtime, Pad pad);

}  // namespace psx::world
