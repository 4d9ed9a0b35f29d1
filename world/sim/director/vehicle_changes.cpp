#include "world/sim/director/vehicle_changes.hpp"

#include "world/sim/camera/docking_camera.hpp"
#include "world/sim/camera/retargeting.hpp"
#include "world/sim/camera/ride_camera.hpp"
#include "world/sim/core/music.hpp"
#include "world/sim/director/arrival.hpp"
#include "world/sim/director/parts.hpp"
#include "world/sim/script/scripts.hpp"
#include "world/sim/trains/stations.hpp"
#include "world/sim/vehicles/boarding.hpp"
#include "world/sim/vehicles/chocobo_search.hpp"
#include "world/sim/vehicles/docking.hpp"
#include "world/sim/vehicles/following.hpp"
#include "world/sim/vehicles/fuel.hpp"

namespace psx::world {
namespace {

void pose_party(State& state) { pose_party_objects(state.objects, state.player, state.context, state.chocobo); }

void get_into_vehicle(State& state, Runtime& runtime, const Boarding& boarding) {
    board(state.player, state.objects, boarding);
    if (state.player.vehicle_class() == VehicleClass::kCar) {
        // An exit saves this car's pose, so the save must also know its model. [inferred]
        state.save.world.car_model = state.objects.table[boarding.object].model;
    }
    state.camera.mode = 0;
    retarget_for_vehicle(state.camera);
    state.input.consumed = true;
    state.context = boarding.code == vehicle::kGarden     ? TravelState::kGardenTakesOff
                    : boarding.code == vehicle::kRagnarok ? TravelState::kRagnarokTakesOff
                                                          : TravelState::kFree;
    change_music(state, runtime.events);
}

/// A car is left at once. Every other vehicle has a docking sequence first.
void get_out_of_vehicle(State& state, Runtime& runtime) {
    const Surroundings around = surroundings(state, runtime);
    const std::optional<Position> spot = find_step_off(state.player, around);
    if (!spot && !find_transfer(state.player, around)) {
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
            step_off(state.player, spot.value_or(state.player.position));
            retarget_for_vehicle(state.camera);
            change_music(state, runtime.events);
            break;
    }
}

/// The autopilot lets go only where the ship overlaps no object. [decomp: func_800BEED4]
bool autopilot_has_arrived(const State& state, Runtime& runtime) {
    const Obstacles obstacles = surroundings(state, runtime).obstacles;
    Body body = body_of_model(model::kRagnarok, state.player.position, state.player.heading, obstacles.footprints);
    body.ignores_height = false;
    return state.autopilot.stopping && first_obstacle(obstacles, body) == kNoObject;
}

StationContext station_context(State& state, const GameData& data) {
    return {.trains = state.trains,
            .windows = state.windows,
            .context = state.context,
            .gil = state.save.gil,
            .riding = state.player.vehicle_class(),
            .held = (state.save.train_flags & kTrainsHeld) != 0,
            .data = data};
}

/// [decomp: func_800B20E4]
void get_on_train(State& state, const GameData& data, const TrainBoarding& boarding) {
    state.player.walker = state.player.vehicle;
    state.player.vehicle = boarding.vehicle;
    state.context = boarding.line == 0 ? TravelState::kOnTrain0 : TravelState::kOnTrain1;
    ride_along(state.player, state.trains.lines[boarding.line]);
    pose_party(state);
    retarget_for_ride(state.camera);
    start_ride_camera(state.camera, generator_a(state, data), data, boarding.camera_entry);
    if (boarding.at_station_key) {
        skip_to_departure(state.camera, data);
    }
}

/// The party's leader is again the first object that shows a walker. The camera is not reset, but eases over.
/// [decomp: PlacePlayerAtSpawn]
void get_off_train(State& state, Runtime& runtime, std::uint8_t station) {
    if (station >= runtime.data.station_exits.size()) {
        section_reporter(runtime.reporter, Section::kStationExits)
            .warn(station * sizeof(LandingPoint), "a station has no place to get off at");
        return;
    }
    Player& player = state.player;
    const std::int8_t leader =
        state.objects.find([](std::uint8_t model) { return is_model_of(VehicleClass::kFoot, model); });
    if (const Instance* object = state.objects.at(leader)) {
        state.objects.index_of(Role::kLeader) = leader;
        player.walker = vehicle_of_model(object->model).value_or(player.walker);
    }
    const LandingPoint& exit = runtime.data.station_exits[station];
    step_off(player, Position::at(exit.x, exit.y, exit.altitude));
    player.heading = Angle();
    state.context = TravelState::kFree;
    rescue_stranded_player(player, runtime.terrain(state));
    pose_party(state);
    retarget_for_vehicle(state.camera);
}

/// Returns false if the sequence cannot start.
bool start_docking(State& state, Runtime& runtime, const DockingSequence& sequence) {
    if (!begin_docking(state.docking, state.player, sequence, surroundings(state, runtime))) {
        return false;
    }
    // The Ragnarok's landing ends in the camera mode of the save, and the Garden's in mode 0.
    state.docking.camera_mode = sequence.context == TravelState::kRagnarokLands ? state.save.world.camera_mode & 1
                                : sequence.context == TravelState::kGardenLands ? 0
                                                                                : state.camera.mode;
    if (sequence.context != TravelState::kGardenTakesOff) {
        cancel_retargeting(state.camera);
    }
    if (sequence.context == TravelState::kChocoboDismount) {
        start_path_search(state.chocobo, state.player);
    }
    return true;
}

void end_docking(State& state, Runtime& runtime, const DockingSequence& sequence) {
    Player& player = state.player;
    finish_docking(state.docking, player, state.objects);
    state.context = TravelState::kFree;
    state.docking.running = TravelState::kFree;
    if (!sequence.ends_on_foot) {
        return;
    }
    step_off(player, state.docking.spot);
    player.recent = {};
    state.camera.mode = state.docking.camera_mode;
    const Instance* next = state.objects.at(state.docking.next_vehicle);
    if (const std::optional<std::uint8_t> code = next != nullptr ? vehicle_of_model(next->model) : std::nullopt) {
        get_into_vehicle(state, runtime, {*code, state.docking.next_vehicle, player.ground});
    } else {
        change_music(state, runtime.events);
    }
    // The steps of the landing's camera are rounded, so they end a little off the walker's numbers. [inferred] The game
    // retargets nothing after the Garden or the chocobo. [decomp: func_800B8230, func_800B816C]
    if (sequence.context == TravelState::kRagnarokLands) {
        retarget_for_vehicle(state.camera);
    }
    pose_party(state);
}

/// One frame of the docking sequence that the travel state names, if it names any.
void run_docking_sequence(State& state, Runtime& runtime) {
    const MotionTuning& tuning = runtime.data.tuning.motion;
    Docking& docking = state.docking;
    const std::optional<DockingSequence> sequence = docking_sequence(state.context, tuning);
    if (!sequence || (docking.running != state.context && !start_docking(state, runtime, *sequence))) {
        state.context = sequence ? TravelState::kFree : state.context;
        docking.running = TravelState::kFree;
        return;
    }
    advance_docking(docking, state.player, state.objects, state.chocobo);
    if (sequence->vehicle == vehicle::kRagnarok) {
        update_docking_camera(state.camera, state.player, docking, tuning);
    }
    if (docking.frame >= sequence->frames) {
        end_docking(state, runtime, *sequence);
    }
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

void run_stations(State& state, Runtime& runtime) {
    const RiderService service = serve_rider(station_context(state, runtime.data));
    if (service.gets_off) {
        get_off_train(state, runtime, *service.gets_off);
    }
    std::optional<std::uint16_t> name = service.name;

    // A rider who has just got off counts as a walker from here on.
    const VehicleClass riding = state.player.vehicle_class();
    const bool at_liberty = state.context == TravelState::kFree || state.context == TravelState::kHeld;
    if (at_liberty && riding == VehicleClass::kFoot) {
        const std::optional<std::uint16_t> platform = find_station(script_context(state, runtime));
        name = platform ? platform : name;
        if (const std::optional<TrainBoarding> boarding =
                serve_walker(station_context(state, runtime.data), platform)) {
            get_on_train(state, runtime.data, *boarding);
        }
    } else if (at_liberty) {
        withdraw_question(station_context(state, runtime.data));
        name = riding == VehicleClass::kRagnarok ? name_for_pilot(find_station(script_context(state, runtime))) : name;
    }
    show_station_name(state.windows, runtime.data, name);
}

void run_docking(State& state, Runtime& runtime) {
    const bool holds_camera =
        state.context >= TravelState::kRagnarokLands && state.context <= TravelState::kGardenLands;
    run_docking_sequence(state, runtime);
    if (!holds_camera) {
        advance_retargeting(state.camera, state.player, runtime.data.tuning.motion);
    }
}

void change_music(State& state, Events& events) {
    update_music(state.music, events, state.player.vehicle_class(), state.save.music_request);
}

}  // namespace psx::world
