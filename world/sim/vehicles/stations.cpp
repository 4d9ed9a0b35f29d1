// Getting on and off the regular trains.
#include "world/sim/camera/camera.hpp"
#include "world/sim/vehicles/boarding.hpp"
#include "world/sim/vehicles/following.hpp"
#include "world/sim/vehicles/trains.hpp"
#include "world/sim/windows/windows.hpp"
#include "world/sim/windows/wording.hpp"

namespace psx::world {
namespace {

constexpr std::uint32_t kFare = 3000;

struct Station {
    /// The question for a train that runs forward.
    std::uint8_t boarding_text;
    std::uint8_t vehicle;
    /// Of the ride's camera going forward; going backward it is the next.
    std::uint8_t camera_entry;
};

constexpr std::array<Station, 3> kStations = {
    {{text_id::kBoardAtStation0, 16, 64}, {text_id::kBoardBackward, 16, 64}, {text_id::kBoardAtStation2, 21, 66}}};
constexpr std::uint8_t kTerminus = 1;

/// Where a line stands that has not been asked about yet, or kNone.
constexpr std::uint8_t station_of(const TrainLine& line) {
    if (!line.runs() || line.scripted || !line.at_stop) {
        return kNone;
    }
    if (line.stops == 1) {
        return line.rail == 0 ? 0 : 2;
    }
    return line.rail == 0 && !line.forward && line.stops == 0 ? kTerminus : kNone;
}

constexpr bool trains_are_held(const State& state) { return (state.save.train_flags & kTrainsHeld) != 0; }

void ask_at_station(State& state, Runtime& runtime, std::uint8_t line, std::uint8_t station, std::uint8_t text) {
    state.trains.lines[line].wait = TrainLine::kHeld;
    state.trains.lines[line].at_stop = false;
    state.trains.asking_station = station;
    state.trains.asking_line = line;
    ask_window(state.windows, runtime.data, window::kTrainQuestion, Message::text(text));
}

void get_on(State& state, Runtime& runtime, std::uint8_t line, const Station& station) {
    if (state.save.gil < kFare) {
        show_window(state.windows, runtime.data, window::kFirstForScripts, Message::text(text_id::kTooPoor));
        return;
    }
    state.save.gil -= kFare;
    state.player.walker = state.player.vehicle;
    state.player.vehicle = station.vehicle;
    state.context = line == 0 ? TravelState::kOnTrain0 : TravelState::kOnTrain1;
    state.camera.retargeting = true;
    ride_along(state);
    copy_pose_to_slots(state);
    start_ride_camera(state, runtime.data,
                      static_cast<std::uint8_t>(station.camera_entry + (state.trains.lines[line].forward ? 0 : 1)));
    choose_music(state, runtime);
}

void get_off(State& state, Runtime& runtime, std::uint8_t station) {
    if (station >= runtime.data.station_exits.size()) {
        runtime.on(Section::kStationExits).warn(station * sizeof(LandingPoint), "a station has no place to get off at");
        return;
    }
    const LandingPoint& exit = runtime.data.station_exits[station];
    step_off(state, runtime, Position::at(exit.x, exit.y, exit.altitude));
    state.player.position = state.player.position.at_altitude(state.player.ground.floor());
    state.player.recent = {};
    copy_pose_to_slots(state);
    reset_camera(state, runtime);
}

/// A question that a script has closed or replaced counts as refused.
void await_answer(State& state, Runtime& runtime) {
    Trains& trains = state.trains;
    const std::int8_t answer = answer_of(state.windows, window::kTrainQuestion);
    if (answer < 0 && is_open(state.windows, window::kTrainQuestion)) {
        return;
    }
    const std::uint8_t station = trains.asking_station;
    trains.asking_station = kNone;
    trains.lines[trains.asking_line].wait = 0;
    close_window(state.windows, window::kTrainQuestion);
    state.context = state.context == TravelState::kHeld ? TravelState::kFree : state.context;
    if (answer == 0 && ridden_line(state) != nullptr) {
        get_off(state, runtime, station);
    } else if (answer == 0 && state.player.vehicle_class() == VehicleClass::kFoot) {
        get_on(state, runtime, trains.asking_line, kStations[station]);
    }
}

void show_station_name(State& state, const GameData& data, int station) {
    // A notice would cover all but the name's first letters.
    if (station < 0 || station > INT8_MAX || state.context == TravelState::kFullMap ||
        is_open(state.windows, window::kFirstForScripts)) {
        close_window(state.windows, window::kStationName);
    } else if (has_channel(state.windows, data, window::kStationName)) {
        show_window(state.windows, data, window::kStationName, Message::text(static_cast<std::uint8_t>(station)));
    }
}

}  // namespace

void run_stations(State& state, Runtime& runtime, int station) {
    show_station_name(state, runtime.data, station);
    if (state.trains.asking_station != kNone) {
        await_answer(state, runtime);
        return;
    }
    const bool waiting = state.context == TravelState::kFree && state.player.vehicle_class() == VehicleClass::kFoot;
    for (std::uint8_t index = 0; index < 2; ++index) {
        TrainLine& line = state.trains.lines[index];
        const std::uint8_t stop = station_of(line);
        const bool ridden = stop != kNone && ridden_line(state) == &line;
        if (stop == kTerminus && trains_are_held(state)) {
            if (ridden) {
                get_off(state, runtime, stop);
            }
        } else if (ridden) {
            // The rider keeps the ride's context, and so its camera.
            ask_at_station(state, runtime, index, stop, text_id::kFirstGetOff + stop);
            return;
        } else if (waiting && stop != kNone && stop == station) {
            state.context = TravelState::kHeld;
            ask_at_station(state, runtime, index, stop,
                           line.forward ? kStations[stop].boarding_text : text_id::kBoardBackward);
            return;
        }
    }
}

}  // namespace psx::world
