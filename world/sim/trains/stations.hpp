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

/// The player gets on or off a train. The director carries that out.
struct StationChange {
    bool gets_on = false;
    std::uint8_t station = 0;
    /// For getting on: the line, the train's vehicle code, and the entry that chooses the ride's camera.
    std::uint8_t line = 0, vehicle = 0, camera_entry = 0;
};

/// Shows the name of `station` in its window, or closes the window.
void show_station_name(WindowsState& windows, const GameData& data, std::optional<std::uint16_t> station);

/// Holds a train that has stopped for the player, asks the question, and takes the answer and the fare. `platform` is
/// the station script's result.
std::optional<StationChange> serve_stations(const StationContext& at, std::optional<std::uint16_t> platform);

}  // namespace psx::world
