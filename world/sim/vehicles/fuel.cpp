#include "world/sim/vehicles/fuel.hpp"

#include "world/sim/core/inventory.hpp"
#include "world/sim/windows/windows.hpp"
#include "world/sim/windows/wording.hpp"

namespace psx::world {
namespace {

constexpr bool needs_fuel(std::uint8_t code, TravelState context) {
    return context == TravelState::kFree && class_of(code) == VehicleClass::kCar && code != vehicle::kFreeCar &&
           code != vehicle::kAnyCar;
}

constexpr auto find_fuel(auto& items) {
    return std::find_if(items.begin(), items.end(),
                        [](const ItemStack& stack) { return stack.item == kFuelItem && stack.count != 0; });
}

void show_fuel(Player& player, WindowsState& windows, const SaveData& save, const GameData& data) {
    constexpr std::uint8_t kNoticeFrames = 30;
    const auto left = static_cast<std::uint8_t>(std::min<std::uint32_t>(count_of(save, kFuelItem), UINT8_MAX));
    show_window(windows, data, window::kFuel,
                left != 0 ? Message{Message::Kind::kFuel, 0, left} : Message::text(text_id::kOutOfFuel));
    player.fuel_notice = kNoticeFrames;
}

}  // namespace

bool is_out_of_fuel(const Player& player, TravelState context, const SaveData& save) {
    return needs_fuel(player.vehicle, context) && find_fuel(save.items) == save.items.end();
}

std::int32_t fuel_wear(std::int32_t speed, std::uint8_t ground_type) {
    if (ground_type == ground::kRoad) {
        return speed >> 1;
    }
    return ground_type == ground::kRailway || ground_type == ground::kDesert ? speed << 1 : speed;
}

void burn_fuel(Player& player, SaveData& save, WindowsState& windows, TravelState context, const GameData& data) {
    if (player.fuel_notice != 0 && player.speed != 0) {
        --player.fuel_notice;
        if (player.fuel_notice == 0) {
            close_window(windows, window::kFuel);
        }
    }
    if (!needs_fuel(player.vehicle, context)) {
        return;
    }
    std::uint32_t& odometer = save.world.odometer;
    if (is_out_of_fuel(player, context, save)) {
        show_fuel(player, windows, save, data);
    } else if (odometer < kFuelRange) {
        odometer += fuel_wear(player.speed, player.ground.type);
    } else {
        ItemStack& stack = *find_fuel(save.items);
        stack = --stack.count != 0 ? stack : ItemStack();
        odometer = 0;
        show_fuel(player, windows, save, data);
    }
}

}  // namespace psx::world
