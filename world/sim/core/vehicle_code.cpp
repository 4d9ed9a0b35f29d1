#include "world/sim/core/vehicle_code.hpp"

#include <array>

namespace psx::world {
namespace {

struct CodeAndModel {
    std::uint8_t code, model;
};

/// A search in either direction takes the first row that matches.
constexpr std::array<CodeAndModel, 28> kVehicleModels = {{
    // On foot. Codes 1, 2 and 6 are other party leaders, and the rest look like code 0.
    {vehicle::kFoot, model::kLeader},
    {1, 4},
    {2, 5},
    {6, 6},
    {3, model::kLeader},
    {4, model::kLeader},
    {5, model::kLeader},
    {7, model::kLeader},
    {8, model::kLeader},
    {vehicle::kLastFoot, model::kLeader},
    // The car has two bodies, and the rented cars have one each.
    {vehicle::kCar, model::kCar},
    {vehicle::kCar, model::kCar + 1},
    {vehicle::kFreeCar, model::kFreeCar},
    {vehicle::kFirstRentedCar, model::kFirstRentedCar},
    {vehicle::kFirstRentedCar + 1, model::kFirstRentedCar + 1},
    {vehicle::kFirstRentedCar + 2, model::kFirstRentedCar + 2},
    {vehicle::kFirstRentedCar + 3, model::kFirstRentedCar + 3},
    {vehicle::kFirstRentedCar + 4, model::kFirstRentedCar + 4},
    {vehicle::kFirstRentedCar + 5, model::kFirstRentedCar + 5},
    {vehicle::kFirstRentedCar + 6, model::kFirstRentedCar + 6},
    {vehicle::kGarden, model::kGarden},
    {vehicle::kGarden, model::kGardenRing},
    {vehicle::kChocobo, model::kChocobo},
    {vehicle::kChocobo, model::kChicobo},
    {vehicle::kRagnarok, model::kRagnarok},
    {vehicle::kBoat, model::kBoat},
    {vehicle::kLastBoat, model::kBoat + 1},
    {vehicle::kAnyTrain, model::kTrain},
}};

/// The same table by model, because drawing and the contact tests ask about every object in every frame.
constexpr std::uint8_t kNoCode = 0xFF;
constexpr auto kCodeOfModel = [] {
    std::array<std::uint8_t, model::kPortal> codes{};
    codes.fill(kNoCode);
    for (const CodeAndModel& row : kVehicleModels) {
        codes[row.model] = codes[row.model] == kNoCode ? row.code : codes[row.model];
    }
    return codes;
}();

}  // namespace

std::optional<std::uint8_t> model_of_vehicle(std::uint8_t code) {
    for (const CodeAndModel& row : kVehicleModels) {
        if (row.code == code) {
            return row.model;
        }
    }
    return std::nullopt;
}

std::optional<std::uint8_t> vehicle_of_model(std::uint8_t model) {
    if (model >= kCodeOfModel.size() || kCodeOfModel[model] == kNoCode) {
        return std::nullopt;
    }
    return kCodeOfModel[model];
}

bool is_model_of(VehicleClass kind, std::uint8_t model) {
    const std::optional<std::uint8_t> code = vehicle_of_model(model);
    return code && class_of(*code) == kind;
}

}  // namespace psx::world
