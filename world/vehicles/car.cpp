#include <psxworld/world/vehicles/car.hpp>

namespace psx::world {
namespace {

constexpr bool needs_fuel(const State& state) {
    constexpr std::uint8_t kFreeCar = 33, kAnyCar = 132;
    const std::uint8_t code = state.player.vehicle;
    return state.context == Context::kFree && class_of(code) == VehicleClass::kCar && code != kFreeCar &&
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

}  // namespace

bool is_out_of_fuel(const State& state) {
    return needs_fuel(state) && find_fuel(state.save.items) == state.save.items.end();
}

void burn_fuel(State& state, Stage& /*stage*/) {
    constexpr std::uint8_t kNoticeFrames = 30;
    Player& player = state.player;
    if (player.fuel_notice != 0 && player.speed != 0) {
        --player.fuel_notice;
    }
    if (!needs_fuel(state) || is_out_of_fuel(state)) {
        return;
    }
    std::uint32_t& odometer = state.save.world.odometer;
    if (odometer < kFuelRange) {
        odometer += wear(player.speed, player.ground.type);
        return;
    }
    ItemStack& stack = *find_fuel(state.save.items);
    stack = --stack.count != 0 ? stack : ItemStack();
    odometer = 0;
    player.fuel_notice = kNoticeFrames;
}

}  // namespace psx::world
