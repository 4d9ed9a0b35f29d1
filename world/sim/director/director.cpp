#include "world/sim/director/director.hpp"

#include "world/sim/director/parts.hpp"
#include "world/sim/director/placeholder_screens.hpp"
#include "world/sim/director/transitions.hpp"
#include "world/sim/director/travel.hpp"
#include "world/sim/director/vehicle_changes.hpp"
#include "world/sim/draw_points/draw_points.hpp"
#include "world/sim/encounters/cactuar.hpp"
#include "world/sim/encounters/encounters.hpp"
#include "world/sim/maps/map_screen.hpp"
#include "world/sim/script/scripts.hpp"
#include "world/sim/vehicles/fuel.hpp"
#include "world/sim/vehicles/ragnarok.hpp"
#include "world/sim/windows/dismissal.hpp"
#include "world/sim/windows/windows.hpp"

namespace psx::world {
namespace {

// The order of a frame's steps, and what each waits for, are the game's. [decomp: func_800987D8]
// A step that returns a bool returns true when it has left the world, which ends the frame at once.

void run_effects(State& state, Runtime& runtime) {
    const ParticlePools pools = particle_pools(state, runtime);
    emit_effects(pools, emitter_inputs(state));
    step_particles(pools, state.player.last_move, drawn_squares(state));
}

void run_draw_points(State& state, Runtime& runtime) {
    use_draw_point({.visit = state.director.draw_point,
                    .save = state.save,
                    .windows = state.windows,
                    .context = state.context,
                    .input = state.input,
                    .generator_a = generator_a(state, runtime.data),
                    .events = runtime.events,
                    .player = state.player,
                    .object_nearby = state.objects.nearby != kNoObject,
                    .data = runtime.data});
}

bool move_world(State& state, Runtime& runtime) {
    const bool live = state.director.live();
    const gte::Vector wanted = steer_and_look(state, runtime);
    if (const std::optional<std::uint8_t> entrance = run_trains(state, runtime)) {
        end_ride(state, runtime, *entrance);
        return true;
    }
    run_chocobo(state, runtime);
    if (state.context == TravelState::kFullMap) {
        // There is no move under the full map, and Player::moved stays as the last move left it.
        state.player.speed = 0;
    } else {
        update_objects(state, runtime);
        run_effects(state, runtime);
        if (live) {
            run_boarding(state, runtime);
        }
        // A vehicle that is held while it still rolls, or that has begun to dock, wants to go nowhere. [inferred]
        make_move(state, runtime, may_travel(state.context) ? wanted : gte::Vector());
    }
    update_party(state, runtime.data);
    burn_fuel(state.player, state.save, state.windows, state.context, runtime.data);
    if (!state.player.ground.is_trigger()) {
        state.director.outside = state.player.position;
    }
    if (live) {
        run_draw_points(state, runtime);
    }
    advance_scenery(state.scenery, scenery_inputs(state, runtime));
    return false;
}

/// Half of the time, a puff of dust where the Jumbo Cactuar rises or sinks. [decomp: func_800AB2D4]
void stir_cactuar_dust(State& state, Runtime& runtime) {
    constexpr std::uint8_t kDustKind = 14, kChance = 128;  // in 256
    const Instance* cactuar = state.objects.at(state.director.encounters.cactuar);
    if (cactuar != nullptr && generator_a(state, runtime.data).next() < kChance) {
        spawn_particle(particle_pools(state, runtime), kDustKind, cactuar->position(), {}, Jitter::kScaleAndLife);
    }
}

/// A random battle or, failing that, the Jumbo Cactuar's. Returns the scene.
std::optional<std::uint16_t> roll_for_battle(State& state, Runtime& runtime) {
    const GameData& data = runtime.data;
    DirectorState& director = state.director;
    if (director.checkpoint.encounters) {
        const EncounterInputs inputs = {state.player, state.save, director.last_scene, data, runtime.reporter};
        if (const auto scene =
                roll_encounter(director.encounters, generator_a(state, data), generator_b(state, data), inputs)) {
            return scene;
        }
    }
    const CactuarFrame cactuar =
        advance_cactuar(director.encounters, state.objects, generator_a(state, data), state.player,
                        runtime.terrain(state), loaded_squares(state.camera.view.center));
    if (cactuar.stirs_dust) {
        stir_cactuar_dust(state, runtime);
    }
    return cactuar.battle ? std::optional(kCactuarScene) : std::nullopt;
}

bool take_exits(State& state, Runtime& runtime) {
    const ScriptContext scripts = script_context(state, runtime);
    if (const std::optional<Event> exit = run_events(scripts)) {
        (exit->kind == EventKind::kField ? leave_for_field : leave_for_battle)(state, runtime, exit->value);
        return true;
    }
    if (state.context != TravelState::kFree) {
        return false;
    }
    if (const std::optional<std::uint8_t> entrance = find_entrance(scripts)) {
        leave_for_field(state, runtime, *entrance);
        return true;
    }
    if (const std::optional<std::uint16_t> scene = roll_for_battle(state, runtime)) {
        leave_for_battle(state, runtime, *scene);
        return true;
    }
    return false;
}

bool take_menu_button(State& state, Runtime& runtime) {
    if (!state.input.pressed(button::kCircle) || state.context != TravelState::kFree) {
        return false;
    }
    switch (state.player.vehicle_class()) {
        case VehicleClass::kFoot:
            leave_for_menu(state, runtime);
            return true;
        case VehicleClass::kRagnarok:
            leave_for_field(state, runtime, kRagnarokInterior);
            return true;
        case VehicleClass::kGarden:
            leave_for_field(state, runtime, kGardenInterior);
            return true;
        default:
            return false;
    }
}

/// The four shoulder buttons, Select and Start, held for two frames.
bool take_reset_buttons(State& state, Runtime& runtime) {
    constexpr std::uint16_t kChord =
        button::kL1 | button::kL2 | button::kR1 | button::kR2 | button::kSelect | button::kStart;
    if (state.input.pad.buttons != kChord || state.input.previous != kChord) {
        return false;
    }
    runtime.events.push_back({EventKind::kSoftReset});
    show_placeholder(state, Phase::kReset);
    return true;
}

bool run_live_steps(State& state, Runtime& runtime) {
    if (take_exits(state, runtime)) {
        return true;
    }
    run_stations(state, runtime);
    run_docking(state, runtime);
    if (take_menu_button(state, runtime) || take_reset_buttons(state, runtime)) {
        return true;
    }
    if (state.input.pressed(button::kStart)) {
        state.director.phase = Phase::kPaused;
        state.director.fade = 0;
    }
    return false;
}

void run_maps(State& state, Runtime& runtime) {
    if (const std::optional<Position> destination = update_map(state.map, script_context(state, runtime))) {
        start_autopilot(state.autopilot, state.context, *destination);
    }
}

void step_world(State& state, Runtime& runtime) {
    DirectorState& director = state.director;
    ++state.frame;
    state.clock += state.vblanks();
    begin_scenery_frame(state.scenery, state.player.position, director.uptime, state.vblanks());
    director.fade = director.lock;
    director.lock = static_cast<std::uint8_t>(std::max(director.lock - 1, 0));
    if (move_world(state, runtime) || (director.live() && run_live_steps(state, runtime))) {
        return;
    }
    count_steps(director.draw_point, state.save, state.player);
    if (director.live()) {
        run_maps(state, runtime);
    }
    dismiss_script_windows(state.windows, state.input, state.context, state.player.moved != 0);
    tick_windows(state.windows, runtime.data, state.save.text, state.input, state.vblanks());
}

/// The picture loses one level of each color with every vertical blank. [decomp: func_8009D3F4]
void fade_to_menu(State& state, Runtime& runtime) {
    constexpr std::uint8_t kLevels = 16;
    if (state.director.fade < kLevels) {
        state.director.fade = static_cast<std::uint8_t>(state.director.fade + state.vblanks());
        return;
    }
    runtime.events.push_back({EventKind::kMenu});
    show_placeholder(state, Phase::kMenu);
}

}  // namespace

void begin(State& state, Runtime& runtime, const Start& start) {
    runtime.events.clear();
    // A copy, since `start` may be the state's own checkpoint.
    enter(state, runtime, Start(start));
}

void step(State& state, Runtime& runtime, Pad pad) {
    runtime.events.clear();
    state.input.sample(pad);
    state.director.uptime += state.vblanks();
    switch (state.director.phase) {
        case Phase::kWorld:
            step_world(state, runtime);
            break;
        case Phase::kPaused:
            if (!take_reset_buttons(state, runtime) && state.input.pressed(button::kStart)) {
                state.director.phase = Phase::kWorld;
            }
            break;
        case Phase::kFadingToMenu:
            fade_to_menu(state, runtime);
            break;
        default:
            step_placeholder(state, runtime);
            break;
    }
}

}  // namespace psx::world
