#include "world/sim/trains/stations.hpp"

#include "world/sim/windows/windows.hpp"
#include "world/sim/windows/wording.hpp"

namespace psx::world {
namespace {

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

void ask_at_station(const StationContext& at, std::uint8_t line, std::uint8_t station, std::uint8_t text) {
    at.trains.lines[line].wait = TrainLine::kHeld;
    at.trains.lines[line].at_stop = false;
    at.trains.asking_station = station;
    at.trains.asking_line = line;
    ask_window(at.windows, at.data, window::kTrainQuestion, Message::text(text));
}

std::optional<StationChange> pay_fare(const StationContext& at, std::uint8_t line, std::uint8_t station) {
    if (at.gil < kFare) {
        show_window(at.windows, at.data, window::kFirstForScripts, Message::text(text_id::kTooPoor));
        return std::nullopt;
    }
    at.gil -= kFare;
    const int entry = kStations[station].camera_entry + (at.trains.lines[line].forward ? 0 : 1);
    return StationChange{true, station, line, kStations[station].vehicle, static_cast<std::uint8_t>(entry)};
}

/// A question that a script has closed or replaced counts as refused. [ours]
std::optional<StationChange> take_answer(const StationContext& at) {
    Trains& trains = at.trains;
    const std::int8_t answer = answer_of(at.windows, window::kTrainQuestion);
    if (answer < 0 && is_open(at.windows, window::kTrainQuestion)) {
        return std::nullopt;
    }
    const std::uint8_t station = trains.asking_station;
    trains.asking_station = kNone;
    trains.lines[trains.asking_line].wait = 0;
    close_window(at.windows, window::kTrainQuestion);
    at.context = at.context == TravelState::kHeld ? TravelState::kFree : at.context;
    if (answer == 0 && ridden_line(trains, at.context, at.riding) != nullptr) {
        return StationChange{false, station};
    }
    return answer == 0 && at.riding == VehicleClass::kFoot ? pay_fare(at, trains.asking_line, station) : std::nullopt;
}

}  // namespace

void show_station_name(WindowsState& windows, const GameData& data, std::optional<std::uint16_t> station) {
    // A notice would cover all but the name's first letters.
    if (!station || *station > INT8_MAX || is_open(windows, window::kFirstForScripts)) {
        close_window(windows, window::kStationName);
    } else if (has_channel(windows, data, window::kStationName)) {
        show_window(windows, data, window::kStationName, Message::text(static_cast<std::uint8_t>(*station)));
    }
}

std::optional<StationChange> serve_stations(const StationContext& at, std::optional<std::uint16_t> platform) {
    if (at.trains.asking_station != kNone) {
        return take_answer(at);
    }
    const bool waiting = at.context == TravelState::kFree && at.riding == VehicleClass::kFoot;
    for (std::uint8_t index = 0; index < 2; ++index) {
        const TrainLine& line = at.trains.lines[index];
        const std::uint8_t stop = station_of(line);
        const bool ridden = stop != kNone && ridden_line(at.trains, at.context, at.riding) == &line;
        if (stop == kTerminus && at.held) {
            if (ridden) {
                return StationChange{false, stop};
            }
        } else if (ridden) {
            ask_at_station(at, index, stop, text_id::kFirstGetOff + stop);
            break;
        } else if (waiting && stop != kNone && platform == stop) {
            at.context = TravelState::kHeld;
            ask_at_station(at, index, stop, line.forward ? kStations[stop].boarding_text : text_id::kBoardBackward);
            break;
        }
    }
    return std::nullopt;
}

}  // namespace psx::world
