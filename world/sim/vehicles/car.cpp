#include "world/sim/vehicles/car.hpp"

#include "world/sim/state/inventory.hpp"
#include "world/sim/windows/windows.hpp"
#include "world/sim/windows/wording.hpp"

namespace psx::world {
namespace {

constexpr bool needs_fuel(const State& state) {
    constexpr std::uint8_t kFreeCar = 33, kAnyCar = 132;
    const std::uint8_t code = state.player.vehicle;
    return state.context == TravelState::kFree && class_of(code) == VehicleClass::kCar && code != kFreeCar &&
           code != kAnyCar;
}

constexpr auto find_fuel(auto& items) {
    return std::find_if(items.begin(), items.end(),
                        [](const ItemStack& stack) { return stack.item == kFuelItem && stack.count != 0; });
}

constexpr std::int32_t wear(std::int32_t speed, std::uint8_t type) {
    if (type == ground::kRoad) {
        return speed >> 1;
    }
    return type == ground::kRailway || type == ground::kDesert ? speed << 1 : speed;
}

void show_fuel(State& state, const GameData& data) {
    constexpr std::uint8_t kNoticeFrames = 30;
    const auto left = static_cast<std::uint8_t>(std::min<std::uint32_t>(count_of(state.save, kFuelItem), UINT8_MAX));
    show_window(state.windows, data, window::kFuel,
                left != 0 ? Message{Message::Kind::kFuel, 0, left} : Message::text(text_id::kOutOfFuel));
    state.player.fuel_notice = kNoticeFrames;
}

}  // namespace

bool is_out_of_fuel(const State& state) {
    return needs_fuel(state) && find_fuel(state.save.items) == state.save.items.end();
}

void burn_fuel(State& state, Runtime& runtime) {
    Player& player = state.player;
    if (player.fuel_notice != 0 && player.speed != 0) {
        --player.fuel_notice;
        if (player.fuel_notice == 0) {
            close_window(state.windows, window::kFuel);
        }
    }
    if (!needs_fuel(state)) {
        return;
    }
    std::uint32_t& odometer = state.save.world.odometer;
    if (is_out_of_fuel(state)) {
        show_fuel(state, runtime.data);
    } else if (odometer < kFuelRange) {
        odometer += wear(player.speed, player.ground.type);
    } else {
        ItemStack& stack = *find_fuel(state.save.items);
        stack = --stack.count != 0 ? stack : ItemStack();
        odometer = 0;
        show_fuel(state, runtime.data);
    }
}

}  // namespace psx::world
