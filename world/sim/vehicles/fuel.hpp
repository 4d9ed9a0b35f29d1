// Cars burn fuel.
#pragma once

#include <cstdint>

#include "world/data/game_data.hpp"
#include "world/data/save_data.hpp"
#include "world/sim/core/travel_state.hpp"
#include "world/sim/vehicles/player.hpp"
#include "world/sim/windows/windows_state.hpp"

namespace psx::world {

/// The distance that one item of fuel lasts. [decomp: func_800BB150]
inline constexpr std::uint32_t kFuelRange = 0x20000;

/// Whether the player is driving a car that needs fuel, and the party has none.
bool is_out_of_fuel(const Player& player, TravelState context, const SaveData& save);

/// What a frame at this speed adds to the odometer. [decomp: func_800BD7A4]
std::int32_t fuel_wear(std::int32_t speed, std::uint8_t ground_type);

/// Once a frame: runs the odometer, takes an item of fuel from the inventory when the odometer is full, and shows for a
/// while how much is left. [decomp: func_800BB150]
void burn_fuel(Player& player, SaveData& save, WindowsState& windows, TravelState context, const GameData& data);

}  // namespace psx::world
