#include <psxworld/world/director/director.hpp>

#include <psxworld/world/director/cards.hpp>
#include <psxworld/world/director/doors.hpp>
#include <psxworld/world/director/draw_points.hpp>
#include <psxworld/world/director/encounters.hpp>
#include <psxworld/world/effects/effects.hpp>
#include <psxworld/world/maps/map_screen.hpp>
#include <psxworld/world/objects/objects.hpp>
#include <psxworld/world/render/scenery.hpp>
#include <psxworld/world/script/scripts.hpp>
#include <psxworld/world/vehicles/travel.hpp>
#include <psxworld/world/windows/windows.hpp>

namespace psx::world {
namespace {

// The steps that return a bool return true when they have ended the frame.

bool move_world(State& state, Stage& stage) {
    const bool live = state.director.live();
    const Steering steering = steer(state, stage, live);
    if (const std::optional<std::uint8_t> entrance = advance_trains(state, stage)) {
        end_ride(state, stage, *entrance);
        return true;
    }
    advance_chocobo(state, stage);
    if (state.context == Context::kFullMap) {
        state.player.speed = 0;
        state.player.moved = 0;
    } else {
        place_objects(state, stage);
        advance_effects(state, stage);
        if (live) {
            handle_boarding(state, stage);
        }
        move_player(state, stage, steering);
    }
    follow_player(state, stage);
    if (!state.player.ground.is_trigger()) {
        state.director.outside = state.player.position;
    }
    if (live) {
        visit_draw_point(state, stage.data, stage.events);
    }
    advance_scenery(state, stage);
    return false;
}

std::optional<std::uint16_t> find_battle(State& state, Stage& stage) {
    if (state.director.checkpoint.encounters) {
        if (const std::optional<std::uint16_t> scene = roll_encounter(state, stage.data, stage.reporter)) {
            return scene;
        }
    }
    return meets_cactus(state, stage) ? std::optional(kCactusScene) : std::nullopt;
}

bool run_exits(const Machine& machine, Stage& stage) {
    State& state = machine.state;
    if (const std::optional<Event> exit = run_events(machine)) {
        (exit->kind == EventKind::kField ? leave_for_field : leave_for_battle)(state, stage, exit->value);
        return true;
    }
    if (state.context != Context::kFree) {
        return false;
    }
    if (const std::optional<std::uint8_t> entrance = find_entrance(machine)) {
        leave_for_field(state, stage, *entrance);
        return true;
    }
    if (const std::optional<std::uint16_t> scene = find_battle(state, stage)) {
        leave_for_battle(state, stage, *scene);
        return true;
    }
    return false;
}

bool take_menu_button(State& state, Stage& stage) {
    if (!state.input.pressed(button::kCircle) || state.context != Context::kFree) {
        return false;
    }
    switch (state.player.vehicle_class()) {
        case VehicleClass::kFoot:
            leave_for_menu(state, stage);
            return true;
        case VehicleClass::kRagnarok:
            leave_for_field(state, stage, kRagnarokInterior);
            return true;
        case VehicleClass::kGarden:
            leave_for_field(state, stage, kGardenInterior);
            return true;
        default:
            return false;
    }
}

bool take_reset_buttons(State& state, Stage& stage) {
    constexpr std::uint16_t kChord =
        button::kL1 | button::kL2 | button::kR1 | button::kR2 | button::kSelect | button::kStart;
    if (state.input.pad.buttons != kChord || state.input.previous != kChord) {
        return false;
    }
    stage.events.push_back({EventKind::kSoftReset});
    show_card(state, Phase::kReset);
    return true;
}

bool run_live_steps(State& state, Stage& stage) {
    const Machine machine = Machine::of(state, stage);
    if (run_exits(machine, stage)) {
        return true;
    }
    const std::optional<std::uint16_t> station = find_station(machine);
    run_stations(state, stage, station ? *station : -1);
    advance_docking(state, stage);
    if (take_menu_button(state, stage) || take_reset_buttons(state, stage)) {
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
    if (state.context != Context::kFree || state.input.consumed || !moves_on) {
        return;
    }
    for (int slot = window::kFirstForScripts; slot < kWindowSlots; ++slot) {
        state.input.consumed = state.input.consumed || is_open(state.windows, slot);
        close_window(state.windows, slot);
    }
}

void step_world(State& state, Stage& stage) {
    DirectorState& director = state.director;
    ++state.frame;
    state.clock += state.vblanks();
    director.fade = director.lock;
    director.lock = static_cast<std::uint8_t>(std::max(director.lock - 1, 0));
    if (move_world(state, stage) || (director.live() && run_live_steps(state, stage))) {
        return;
    }
    count_steps(state);
    if (director.live()) {
        update_map(state, stage);
    }
    dismiss_windows(state);
    tick_windows(state.windows, stage.data, state.input, state.vblanks());
}

void fade_to_menu(State& state, Stage& stage) {
    constexpr std::uint8_t kLevels = 16;
    if (state.director.fade < kLevels) {
        state.director.fade = static_cast<std::uint8_t>(state.director.fade + state.vblanks());
        return;
    }
    stage.events.push_back({EventKind::kMenu});
    show_card(state, Phase::kMenu);
}

}  // namespace

void begin(State& state, Stage& stage, const Start& start) {
    stage.events.clear();
    // A copy, since `start` may be the state's own checkpoint.
    enter(state, stage, Start(start));
}

void step(State& state, Stage& stage, Pad pad) {
    stage.events.clear();
    state.input.sample(pad);
    state.director.uptime += state.vblanks();
    switch (state.director.phase) {
        case Phase::kWorld:
            step_world(state, stage);
            break;
        case Phase::kPaused:
            if (!take_reset_buttons(state, stage) && state.input.pressed(button::kStart)) {
                state.director.phase = Phase::kWorld;
            }
            break;
        case Phase::kFadingToMenu:
            fade_to_menu(state, stage);
            break;
        default:
            step_card(state, stage);
            break;
    }
}

}  // namespace psx::world
