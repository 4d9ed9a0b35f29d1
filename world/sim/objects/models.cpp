#include "world/sim/objects/models.hpp"

#include "world/data/game_data.hpp"

namespace psx::world {

std::int32_t yaw_offset_of(std::uint8_t model) {
    if (model < kFirstRigidModel || model == model::kRivalGardenRing) {
        return gte::Angle::kHalfTurn;
    }
    if (model == model::kGarden || model == model::kGardenRing || model == model::kRivalGarden) {
        return gte::Angle::kQuarterTurn;
    }
    return is_model_of(VehicleClass::kCar, model) ? -gte::Angle::kQuarterTurn : 0;
}

}  // namespace psx::world
