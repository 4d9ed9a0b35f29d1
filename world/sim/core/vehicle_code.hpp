// The game's numbers for what the player travels in, and for the models of objects.
#pragma once

#include <cstdint>
#include <optional>

namespace psx::world {

/// Vehicle codes. A class of vehicles has a run of codes, from its first to its last. [decomp: func_800A45D8]
namespace vehicle {
inline constexpr std::uint8_t kFoot = 0, kLastFoot = 9, kTrain = 16, kLastTrain = 22, kCar = 32, kFreeCar = 33,
                              kFirstRentedCar = 34, kLastCar = 40, kGarden = 48, kChocobo = 49, kRagnarok = 50,
                              kFirstBoat = 64, kBoat = 65, kLastBoat = 66;
/// Codes that stand for a class, and name no single member of it.
inline constexpr std::uint8_t kAnyFoot = 128, kAnyTrain = 131, kAnyCar = 132;
}  // namespace vehicle

/// Model numbers. Those below 64 are the skeletal models of chara.one. [decomp: func_800B00D8] [klavierworks]
namespace model {
inline constexpr std::uint8_t kLeader = 0, kRagnarok = 1, kChocobo = 2, kChicobo = 3, kGarden = 64, kGardenRing = 65,
                              kTrain = 70, kFreeCar = 73, kCar = 74, kBoat = 77, kRivalGarden = 79,
                              kRivalGardenRing = 80, kFirstRentedCar = 81, kPortal = 92, kBarrier = 93,
                              kJumboCactuar = 94;
}

enum class VehicleClass : std::uint8_t { kFoot, kCar, kGarden, kChocobo, kRagnarok, kTrain, kBoat, kOther };

/// kOther holds the codes that the game's tests for a class all leave out, kAnyTrain among them. [decomp:
/// func_8009FF0C]
constexpr VehicleClass class_of(std::uint8_t code) {
    if (code <= vehicle::kLastFoot || code == vehicle::kAnyFoot) {
        return VehicleClass::kFoot;
    }
    if (code >= vehicle::kTrain && code <= vehicle::kLastTrain) {
        return VehicleClass::kTrain;
    }
    if ((code >= vehicle::kCar && code <= vehicle::kLastCar) || code == vehicle::kAnyCar) {
        return VehicleClass::kCar;
    }
    if (code >= vehicle::kFirstBoat && code <= vehicle::kLastBoat) {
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
            return VehicleClass::kOther;
    }
}

/// The model that shows a vehicle. [decomp: func_800B0010]
std::optional<std::uint8_t> model_of_vehicle(std::uint8_t code);
/// The vehicle that a model shows. [decomp: func_800B00D8]
std::optional<std::uint8_t> vehicle_of_model(std::uint8_t model);
/// Whether a model shows a vehicle of that class.
bool is_model_of(VehicleClass kind, std::uint8_t model);

}  // namespace psx::world
