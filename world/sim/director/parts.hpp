// Picks out of the State what each part of the world may see.
#pragma once

#include "world/sim/director/runtime.hpp"
#include "world/sim/effects/emitters.hpp"
#include "world/sim/scenery/scenery.hpp"
#include "world/sim/script/script_context.hpp"
#include "world/sim/trains/train_lines.hpp"
#include "world/sim/vehicles/surroundings.hpp"

namespace psx::world {

inline Generator generator_a(State& state, const GameData& data) {
    return {state.random_a, data.tuning.director.random_table};
}
inline Generator generator_b(State& state, const GameData& data) {
    return {state.random_b, data.tuning.director.random_table};
}

/// The squares that this frame draws. Their terrain is in memory, or on its way.
inline SquareBox drawn_squares(const State& state) { return SquareBox::around(state.camera.view.center, kDrawReach); }

/// The line that the player is on, or null.
inline const TrainLine* ridden_line(const State& state) {
    return ridden_line(state.trains, state.context, state.player.vehicle_class());
}

/// The leader, the birds, and the parts of the vehicle or train that the player is in.
ObjectSet objects_with_player(const State& state);

Surroundings surroundings(const State& state, Runtime& runtime);
ScriptContext script_context(State& state, const GameData& data, Reporter& reporter, Events& events,
                             ScriptObserver* observer = nullptr);
ScriptContext script_context(State& state, Runtime& runtime);
ParticlePools particle_pools(State& state, Runtime& runtime);
EmitterInputs emitter_inputs(const State& state);
SceneryInputs scenery_inputs(const State& state, Runtime& runtime);

}  // namespace psx::world
