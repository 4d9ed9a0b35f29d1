#include "world/sim/director/parts.hpp"

#include "world/sim/vehicles/following.hpp"

namespace psx::world {

ObjectSet objects_with_player(const State& state) {
    ObjectSet party = party_objects(state.objects, state.player.vehicle_class());
    if (state.context == TravelState::kOnTrain0 || state.context == TravelState::kOnTrain1) {
        for (const TrainCar& car : state.trains.lines[state.context == TravelState::kOnTrain0 ? 0 : 1].cars) {
            party.add(car.instance);
        }
    }
    return party;
}

Surroundings surroundings(const State& state, Runtime& runtime) {
    return {runtime.terrain(state), {state.objects, runtime.data.tuning.motion.footprints, objects_with_player(state)}};
}

ScriptContext script_context(State& state, const GameData& data, Reporter& reporter, Events& events,
                             ScriptObserver* observer) {
    return {.data = data,
            .rules = rules_of(state.director.rules),
            .player = state.player,
            .objects = state.objects,
            .camera_focus = state.camera.focus,
            .last_scene = state.director.last_scene,
            .battle_result = state.director.battle_result,
            .save = state.save,
            .windows = state.windows,
            .context = state.context,
            .input = state.input,
            .generator_a = generator_a(state, data),
            .last_answer = state.director.last_answer,
            .events = events,
            .reporter = reporter,
            .observer = observer};
}

ScriptContext script_context(State& state, Runtime& runtime) {
    return script_context(state, runtime.data, runtime.reporter, runtime.events);
}

ParticlePools particle_pools(State& state, Runtime& runtime) {
    return {state.effects, generator_a(state, runtime.data), runtime.data, runtime.terrain(state)};
}

EmitterInputs emitter_inputs(const State& state) {
    return {state.player, state.objects, state.context, state.camera.yaw, ridden_line(state)};
}

SceneryInputs scenery_inputs(const State& state, Runtime& runtime) {
    return {state.player, state.context, state.docking, state.camera.view.center, runtime.terrain(state), runtime.data};
}

}  // namespace psx::world
