#include "world/sim/director/vehicle_changes.hpp"

#include "world/sim/camera/docking_camera.hpp"
#include "world/sim/camera/ride_camera.hpp"
#include "world/sim/core/music.hpp"
#include "world/sim/director/parts.hpp"
#include "world/sim/director/travel.hpp"
#include "world/sim/trains/stations.hpp"
#include "world/sim/vehicles/boarding.hpp"
#include "world/sim/vehicles/chocobo_search.hpp"
#include "world/sim/vehicles/docking.hpp"
#include "world/sim/vehicles/following.hpp"
#include "world/sim/vehicles/fuel.hpp"
#include "world/sim/vehicles/traits.hpp"

namespace psx::world {
namespace {

void pose_party(State& state) { pose_party_objects(state.objects, state.player, state.context, state.chocobo); }

void get_into_vehicle(State& state, Runtime& runtime, const Boarding& boarding) {
    board(state.player, state.objects, boarding);
    state.docking.camera_mode = boarding.code == vehicle::kRagnarok ? state.camera.mode : 0;
    state.camera.mode = 0;
    state.camera.retargeting = true;
    state.input.consumed = true;
    state.context = boarding.code == vehicle::kGarden     ? TravelState::kGardenTakesOff
                    : boarding.code == vehicle::kRagnarok ? TravelState::kRagnarokTakesOff
                                                          : TravelState::kFree;
    change_music(state, runtime.events);
}

void put_on_foot(State& state, Runtime& runtime, const Position& spot) {
    step_off(state.player, runtime.terrain(state), spot);
    state.context = TravelState::kFree;
    state.camera.retargeting = true;
    change_music(state, runtime.events);
}

/// A car is left at once. Every other vehicle has a docking sequence first.
void get_out_of_vehicle(State& state, Runtime& runtime) {
    const std::optional<Position> spot = find_step_off(state.player, surroundings(state, runtime));
    if (!spot) {
        return;
    }
    state.input.consumed = true;
    state.player.velocity = 0;
    switch (state.player.vehicle_class()) {
        case VehicleClass::kGarden:
            state.context = TravelState::kGardenLands;
            break;
        case VehicleClass::kRagnarok:
            state.context = TravelState::kRagnarokLands;
            break;
        case VehicleClass::kChocobo:
            state.context = TravelState::kChocoboDismount;
            break;
        default:
            put_on_foot(state, runtime, *spot);
            break;
    }
}

/// The autopilot lets go only where the ship overlaps no object. [decomp: func_800BEED4]
bool autopilot_has_arrived(const State& state, Runtime& runtime) {
    const Body body = traits_of(VehicleClass::kRagnarok).body_at(state.player.position);
    return state.autopilot.stopping && first_obstacle(surroundings(state, runtime).obstacles, body) == kNoObject;
}

void get_on_train(State& state, Runtime& runtime, const StationChange& change) {
    state.player.walker = state.player.vehicle;
    state.player.vehicle = change.vehicle;
    state.context = change.line == 0 ? TravelState::kOnTrain0 : TravelState::kOnTrain1;
    state.camera.retargeting = true;
    ride_along(state.player, state.trains.lines[change.line]);
    pose_party(state);
    start_ride_camera(state.camera, generator_a(state, runtime.data), runtime.data, change.camera_entry);
    change_music(state, runtime.events);
}

void get_off_train(State& state, Runtime& runtime, std::uint8_t station) {
    if (station >= runtime.data.station_exits.size()) {
        section_reporter(runtime.reporter, Section::kStationExits)
            .warn(station * sizeof(LandingPoint), "a station has no place to get off at");
        return;
    }
    const LandingPoint& exit = runtime.data.station_exits[station];
    put_on_foot(state, runtime, Position::at(exit.x, exit.y, exit.altitude));
    state.player.position = state.player.position.at_altitude(state.player.ground.floor());
    state.player.recent = {};
    pose_party(state);
    reset_camera(state, runtime);
}

void finish_docking(State& state, Runtime& runtime, const DockingSequence& sequence) {
    Player& player = state.player;
    if (sequence.ends_on_foot) {
        if (player.vehicle != vehicle::kChocobo) {
            player.position = player.position.at_altitude(player.ground.altitude);
            state.camera.mode = player.vehicle == vehicle::kRagnarok ? state.docking.camera_mode : 0;
        }
        // Once for the vehicle that stays, and once for the leader.
        pose_party(state);
        put_on_foot(state, runtime, state.docking.spot);
        pose_party(state);
    }
    state.context = TravelState::kFree;
    state.docking.running = TravelState::kFree;
}

}  // namespace

void run_boarding(State& state, Runtime& runtime) {
    const Player& player = state.player;
    if (state.context == TravelState::kAutopilot) {
        const bool ends = player.vehicle != vehicle::kRagnarok || autopilot_has_arrived(state, runtime);
        state.context = ends ? TravelState::kFree : state.context;
        return;
    }
    // A driver whose fuel has run out steps off as soon as there is a place. [wiki]
    const bool pressed = state.input.pressed(button::kCross) && !state.input.consumed;
    if (state.context != TravelState::kFree || !(pressed || is_out_of_fuel(player, state.context, state.save))) {
        return;
    }
    if (player.vehicle_class() != VehicleClass::kFoot) {
        get_out_of_vehicle(state, runtime);
    } else if (const std::optional<Boarding> boarding = find_boarding(player, surroundings(state, runtime))) {
        get_into_vehicle(state, runtime, *boarding);
    }
}

void run_stations(State& state, Runtime& runtime, std::optional<std::uint16_t> platform) {
    show_station_name(state.windows, runtime.data, state.context == TravelState::kFullMap ? std::nullopt : platform);
    const StationContext at = {.trains = state.trains,
                               .windows = state.windows,
                               .context = state.context,
                               .gil = state.save.gil,
                               .riding = state.player.vehicle_class(),
                               .held = (state.save.train_flags & kTrainsHeld) != 0,
                               .data = runtime.data};
    const std::optional<StationChange> change = serve_stations(at, platform);
    if (change && change->gets_on) {
        get_on_train(state, runtime, *change);
    } else if (change) {
        get_off_train(state, runtime, change->station);
    }
}

void run_docking(State& state, Runtime& runtime) {
    const MotionTuning& tuning = runtime.data.tuning.motion;
    Docking& docking = state.docking;
    const std::optional<DockingSequence> sequence = docking_sequence(state.context, tuning);
    if (!sequence) {
        docking.running = TravelState::kFree;
        return;
    }
    if (docking.running != state.context) {
        if (!begin_docking(docking, state.player, *sequence, surroundings(state, runtime))) {
            state.context = TravelState::kFree;
            docking.running = TravelState::kFree;
            return;
        }
        if (state.context == TravelState::kChocoboDismount) {
            start_path_search(state.chocobo, state.player);
        }
    }
    advance_docking(docking, state.player, state.objects, state.chocobo);
    if (sequence->vehicle == vehicle::kRagnarok) {
        update_docking_camera(state.camera, state.player, docking, tuning);
    }
    if (docking.frame >= sequence->frames) {
        finish_docking(state, runtime, *sequence);
    }
}

void change_music(State& state, Events& events) {
    update_music(state.music, events, state.player.vehicle_class(), state.save.music_request);
}

}  // namespace psx::world
