// The game's numbers for what the player travels in.
#pragma once

#include <cstdint>
#include <optional>

namespace psx::world {

namespace vehicle {
inline constexpr std::uint8_t kFoot = 0, kTrain = 16, kCar = 32, kGarden = 48, kChocobo = 49, kRagnarok = 50,
                              kBoat = 65;
}

enum class VehicleClass : std::uint8_t { kFoot, kCar, kGarden, kChocobo, kRagnarok, kTrain, kBoat };

/// A code that the game does not use counts as on foot.
constexpr VehicleClass class_of(std::uint8_t code) {
    if ((code >= 16 && code <= 22) || code == 131) {
        return VehicleClass::kTrain;
    }
    if ((code >= 32 && code <= 40) || code == 132) {
        return VehicleClass::kCar;
    }
    if (code >= 64 && code <= 66) {
        return VehicleClass::kBoat;
    }
    switch (code) {
        case vehicle::kGarden:
            return VehicleClass::kGarden;
        case vehicle::kChocobo:
            return VehicleClass::kChocobo;
        case vehicle::kRagnarok:
            return VehicleClass::kRagnarok;
        default:
            return VehicleClass::kFoot;
    }
}

std::optional<std::uint8_t> model_of_vehicle(std::uint8_t code);
std::optional<std::uint8_t> vehicle_of_model(std::uint8_t model);
bool is_car_model(std::uint8_t model);

}  // namespace psx::world
