#include "platform/runtime/start_warnings.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "world/sim/director/state.hpp"

namespace psx::runtime {
namespace {

void check_values(const world::Start& start, std::vector<std::string>& warnings) {
    const auto check = [&](std::string_view name, auto value, std::initializer_list<int> allowed,
                           std::string_view list) {
        if (std::ranges::find(allowed, static_cast<int>(value)) == allowed.end()) {
            warnings.push_back(
                fmt::format("{} = {} has no meaning; the values are {}", name, static_cast<int>(value), list));
        }
    };
    check("rules", start.rules, {0, 1}, "retail (0) and reference (1)");
    check("camera", start.save.world.camera_mode, {0, 1}, "0 and 1");
    check("map", start.save.world.map_mode, {0, 1, 2, 3}, "0 (none), 1 (globe), 2 (small) and 3 (full screen)");
    check("mode", start.mode, {0, 2, 4, 6}, "0 (from a field), 2 (from a battle), 4 (from the menu) and 6 (loaded)");
    check("battle_result", start.battle_result, {0, 1, 2, 4}, "0 (no battle), 1 (lost), 2 (escaped) and 4 (won)");
}

/// The bit of a triangle's walk mask that lets the vehicle in, or 0 if the vehicle does not ask.
std::uint8_t walk_bit_of(world::VehicleClass vehicle) {
    switch (vehicle) {
        case world::VehicleClass::kFoot:
            return world::walk::kFoot;
        case world::VehicleClass::kCar:
            return world::walk::kCar;
        case world::VehicleClass::kGarden:
            return world::walk::kGarden;
        case world::VehicleClass::kChocobo:
            return world::walk::kChocobo;
        default:
            return 0;
    }
}

}  // namespace

std::vector<std::string> start_warnings(const world::Start& start, const world::State& begun) {
    std::vector<std::string> warnings;
    check_values(start, warnings);

    const world::Player& player = begun.player;
    const world::VehicleClass wanted = world::class_of(start.vehicle);
    if (start.vehicle != world::kNone && wanted != world::class_of(player.vehicle)) {
        warnings.push_back(
            fmt::format("vehicle {} needs a ride to start on, such as the demo's place 'train' or 'boat', so the run "
                        "starts on foot",
                        start.vehicle));
    } else if (start.vehicle != world::kNone && wanted == world::VehicleClass::kOther) {
        warnings.push_back(fmt::format(
            "vehicle = {} has no meaning; the names are foot, car, garden, chocobo, ragnarok, train and boat",
            start.vehicle));
    }

    const std::uint8_t bit = world::is_on_rails(begun.context) ? 0 : walk_bit_of(world::class_of(player.vehicle));
    if ((player.ground.walk_mask & bit) != bit) {
        warnings.push_back(
            fmt::format("the ground at x = {}, y = {} (type {}) cannot be {}, so the player may be stuck",
                        player.position.x, player.position.y, player.ground.type,
                        bit == world::walk::kFoot ? "walked on" : "crossed in this vehicle"));
    }
    return warnings;
}

}  // namespace psx::runtime
