#include "world/sim/director/director.hpp"

#include "world/sim/director/cards.hpp"
#include "world/sim/director/doors.hpp"
#include "world/sim/director/draw_points.hpp"
#include "world/sim/director/encounters.hpp"
#include "world/sim/effects/effects.hpp"
#include "world/sim/maps/map_screen.hpp"
#include "world/sim/objects/objects.hpp"
#include "world/sim/scenery/scenery.hpp"
#include "world/sim/script/scripts.hpp"
#include "world/sim/vehicles/travel.hpp"
#include "world/sim/windows/windows.hpp"

namespace psx::world {
namespace {

// The steps that return a bool return true when they have ended the frame.

bool move_world(State& state, Runtime& runtime) {
    const bool live = state.director.live();
    const Steering steering = steer(state, runtime, live);
    if (const std::optional<std::uint8_t> entrance = advance_trains(state, runtime)) {
        end_ride(state, runtime, *entrance);
        return true;
    }
    advance_chocobo(state, runtime);
    if (state.context == TravelState::kFullMap) {
        state.player.speed = 0;
        state.player.moved = 0;
    } else {
        place_objects(state, runtime);
        advance_effects(state, runtime);
        if (live) {
            handle_boarding(state, runtime);
        }
        move_player(state, runtime, steering);
    }
    follow_player(state, runtime);
    if (!state.player.ground.is_trigger()) {
        state.director.outside = state.player.position;
    }
    if (live) {
        visit_draw_point(state, runtime.data, runtime.events);
    }
    advance_scenery(state, runtime);
    return false;
}

std::optional<std::uint16_t> find_battle(State& state, Runtime& runtime) {
    if (state.director.checkpoint.encounters) {
        if (const std::optional<std::uint16_t> scene = roll_encounter(state, runtime.data, runtime.reporter)) {
            return scene;
        }
    }
    return meets_cactus(state, runtime) ? std::optional(kCactusScene) : std::nullopt;
}

bool run_exits(const Machine& machine, Runtime& runtime) {
    State& state = machine.state;
    if (const std::optional<Event> exit = run_events(machine)) {
        (exit->kind == EventKind::kField ? leave_for_field : leave_for_battle)(state, runtime, exit->value);
        return true;
    }
    if (state.context != TravelState::kFree) {
        return false;
    }
    if (const std::optional<std::uint8_t> entrance = find_entrance(machine)) {
        leave_for_field(state, runtime, *entrance);
        return true;
    }
    if (const std::optional<std::uint16_t> scene = find_battle(state, runtime)) {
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

bool take_reset_buttons(State& state, Runtime& runtime) {
    constexpr std::uint16_t kChord =
        button::kL1 | button::kL2 | button::kR1 | button::kR2 | button::kSelect | button::kStart;
    if (state.input.pad.buttons != kChord || state.input.previous != kChord) {
        return false;
    }
    runtime.events.push_back({EventKind::kSoftReset});
    show_card(state, Phase::kReset);
    return true;
}

bool run_live_steps(State& state, Runtime& runtime) {
    const Machine machine = Machine::of(state, runtime);
    if (run_exits(machine, runtime)) {
        return true;
    }
    const std::optional<std::uint16_t> station = find_station(machine);
    run_stations(state, runtime, station ? *station : -1);
    advance_docking(state, runtime);
    if (take_menu_button(state, runtime) || take_reset_buttons(state, runtime)) {
        return true;
    }
    if (state.input.pressed(button::kStart)) {
        state.director.phase = Phase::kPaused;
        state.director.fade = 0;
    }
    return false;
}

void dismiss_windows(State& state) {
    const bool moves_on = state.input.pressed(button::kCross) || state.player.moved != 0;
    if (state.context != TravelState::kFree || state.input.consumed || !moves_on) {
        return;
    }
    for (int slot = window::kFirstForScripts; slot < kWindowSlots; ++slot) {
        state.input.consumed = state.input.consumed || is_open(state.windows, slot);
        close_window(state.windows, slot);
    }
}

void step_world(State& state, Runtime& runtime) {
    DirectorState& director = state.director;
    ++state.frame;
    state.clock += state.vblanks();
    director.fade = director.lock;
    director.lock = static_cast<std::uint8_t>(std::max(director.lock - 1, 0));
    if (move_world(state, runtime) || (director.live() && run_live_steps(state, runtime))) {
        return;
    }
    count_steps(state);
    if (director.live()) {
        update_map(state, runtime);
    }
    dismiss_windows(state);
    tick_windows(state.windows, runtime.data, state.input, state.vblanks());
}

void fade_to_menu(State& state, Runtime& runtime) {
    constexpr std::uint8_t kLevels = 16;
    if (state.director.fade < kLevels) {
        state.director.fade = static_cast<std::uint8_t>(state.director.fade + state.vblanks());
        return;
    }
    runtime.events.push_back({EventKind::kMenu});
    show_card(state, Phase::kMenu);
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
            step_card(state, runtime);
            break;
    }
}

}  // namespace psx::world
