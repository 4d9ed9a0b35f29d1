#include "world/sim/trains/stations.hpp"

#include "world/sim/windows/windows.hpp"
#include "world/sim/windows/wording.hpp"

namespace psx::world {
namespace {

struct Station {
    /// The question that a walker is asked when the train runs forward.
    std::uint8_t boarding_text;
    std::uint8_t vehicle;
    /// The entry of the ride's camera going forward. Going backward, it is the next entry.
    std::uint8_t camera_entry;
};

constexpr std::uint8_t kSecondLineTrain = 21;
constexpr std::array<Station, 3> kStations = {{{text_id::kBoardAtStation0, vehicle::kTrain, kFirstStationEntry},
                                               {text_id::kBoardBackward, vehicle::kTrain, kFirstStationEntry},
                                               {text_id::kBoardAtStation2, kSecondLineTrain, kFirstStationEntry + 2}}};

void ask_at_station(const StationContext& at, std::uint8_t line, std::uint8_t station, std::uint8_t text) {
    at.trains.lines[line].wait = TrainLine::kHeld;
    at.trains.asking_station = station;
    at.trains.asking_line = line;
    ask_window(at.windows, at.data, window::kTrainQuestion, Message::text(text));
}

/// Once the open question has been answered: closes it, lets its train go, and returns whether the answer was yes. A
/// question that a script has closed or replaced counts as refused [ours].
std::optional<bool> take_answer(const StationContext& at) {
    const std::int8_t answer = answer_of(at.windows, window::kTrainQuestion);
    if (at.trains.asking_station == kNone || (answer < 0 && is_open(at.windows, window::kTrainQuestion))) {
        return std::nullopt;
    }
    withdraw_question(at);
    return answer == 0;
}

std::optional<TrainBoarding> pay_fare(const StationContext& at, std::uint8_t line, std::uint8_t station) {
    if (at.gil < kFare) {
        show_window(at.windows, at.data, window::kFirstForScripts, Message::text(text_id::kTooPoor));
        return std::nullopt;
    }
    at.gil -= kFare;
    const int entry = kStations[station].camera_entry + (at.trains.lines[line].forward ? 0 : 1);
    return TrainBoarding{line, kStations[station].vehicle, static_cast<std::uint8_t>(entry), station != kTerminus};
}

}  // namespace

RiderService serve_rider(const StationContext& at) {
    const TrainLine* line = ridden_line(at.trains, at.context, at.riding);
    const std::optional<std::uint8_t> station = line != nullptr && !line->scripted ? station_of(*line) : std::nullopt;
    if (!station) {
        return {};
    }
    if (at.held && *station == kTerminus) {
        return {.gets_off = station};
    }
    if (line->wait > 0) {
        ask_at_station(at, at.context == TravelState::kOnTrain0 ? 0 : 1, *station, text_id::kFirstGetOff + *station);
    }
    return {station, take_answer(at).value_or(false) ? station : std::nullopt};
}

std::optional<TrainBoarding> serve_walker(const StationContext& at, std::optional<std::uint16_t> platform) {
    if (const std::uint8_t asking = at.trains.asking_station; asking != kNone) {
        const std::optional<bool> yes = take_answer(at);
        at.context = yes ? TravelState::kFree : at.context;
        return yes.value_or(false) ? pay_fare(at, at.trains.asking_line, asking) : std::nullopt;
    }
    for (std::uint8_t index = 0; index < 2; ++index) {
        const TrainLine& line = at.trains.lines[index];
        if (const std::optional<std::uint8_t> station = station_of(line);
            station && platform == *station && line.wait > 0) {
            at.context = TravelState::kHeld;
            ask_at_station(at, index, *station,
                           line.forward ? kStations[*station].boarding_text : text_id::kBoardBackward);
            break;
        }
    }
    return std::nullopt;
}

void withdraw_question(const StationContext& at) {
    if (at.trains.asking_station != kNone) {
        at.trains.asking_station = kNone;
        at.trains.lines[at.trains.asking_line].wait = 0;
        close_window(at.windows, window::kTrainQuestion);
    }
}

void show_station_name(WindowsState& windows, const GameData& data, std::optional<std::uint16_t> station) {
    if (!station || *station > INT8_MAX) {
        close_window(windows, window::kStationName);
    } else if (has_channel(windows, data, window::kStationName)) {
        // The name waits while another window has its channel, or it would replace that window in every frame. [ours]
        show_window(windows, data, window::kStationName, Message::text(static_cast<std::uint8_t>(*station)));
    }
}

}  // namespace psx::world
