// The questions at the stations of the regular trains. [decomp: func_800B1BCC]
#pragma once

#include <cstdint>
#include <optional>

#include "world/sim/trains/train_lines.hpp"
#include "world/sim/windows/windows_state.hpp"

namespace psx::world {

/// What a ride costs, in gil.
inline constexpr std::uint32_t kFare = 3000;

/// What the stations read and write.
struct StationContext {
    Trains& trains;
    WindowsState& windows;
    TravelState& context;
    std::uint32_t& gil;
    VehicleClass riding = VehicleClass::kFoot;
    /// The story holds the trains at the ends of their rails.
    bool held = false;
    const GameData& data;
};

/// What the stations have to say to a rider.
struct RiderService {
    /// The station at which the train stands, whose name is to be shown.
    std::optional<std::uint8_t> name;
    /// The station at which the rider gets off now. The director carries that out.
    std::optional<std::uint8_t> gets_off;
};

/// If the player rides a regular train that has stopped at a station: holds the train, asks whether to get off, and
/// takes the answer. While the story holds the trains, the rider is put off at the terminus unasked.
RiderService serve_rider(const StationContext& at);

/// A walker has paid the fare. The director puts the walker on the train. [decomp: func_800B20E4]
struct TrainBoarding {
    std::uint8_t line = 0;
    std::uint8_t vehicle = 0;
    /// Chooses the ride's camera.
    std::uint8_t camera_entry = 0;
    /// The station is one at which the camera has a key of its own.
    bool at_station_key = false;
};

/// For a walker: holds a train that has stopped at `platform`, asks whether to get on, and takes the answer and the
/// fare. `platform` is the station script's result.
std::optional<TrainBoarding> serve_walker(const StationContext& at, std::optional<std::uint16_t> platform);

/// What the Ragnarok's pilot sees of the station script's result: the name of the one station that is an airfield.
constexpr std::optional<std::uint16_t> name_for_pilot(std::optional<std::uint16_t> platform) {
    constexpr std::uint16_t kAirStation = 3;
    return platform == kAirStation ? platform : std::nullopt;
}

/// Takes back an open question, and lets its train go. For a player who has left in some other vehicle. [ours]
void withdraw_question(const StationContext& at);

/// Shows the name of `station` in its window, or closes the window. [decomp: func_800BE9F8]
void show_station_name(WindowsState& windows, const GameData& data, std::optional<std::uint16_t> station);

}  // namespace psx::world
