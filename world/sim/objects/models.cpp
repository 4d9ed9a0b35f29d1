#include "world/sim/objects/models.hpp"

namespace psx::world {

std::int32_t yaw_offset_of(std::uint8_t model) {
    constexpr std::int32_t kQuarterTurn = 1024;
    if (model == model::kRivalGarden || model == model::kRivalGardenRing) {
        return model == model::kRivalGarden ? kQuarterTurn : 2 * kQuarterTurn;
    }
    const std::optional<std::uint8_t> code = vehicle_of_model(model);
    switch (code ? class_of(*code) : VehicleClass::kOther) {
        case VehicleClass::kFoot:
        case VehicleClass::kChocobo:
        case VehicleClass::kRagnarok:
            return 2 * kQuarterTurn;
        case VehicleClass::kCar:
            return 3 * kQuarterTurn;
        case VehicleClass::kGarden:
            return kQuarterTurn;
        default:
            return 0;
    }
}

}  // namespace psx::world
