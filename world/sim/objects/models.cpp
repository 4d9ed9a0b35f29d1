#include "world/sim/objects/models.hpp"

#include <array>

#include "world/data/game_data.hpp"
#include "world/sim/vehicles/vehicle_code.hpp"

namespace psx::world {
namespace {

constexpr Footprint kPerson = {96, 96, 180, Shape::kBox};
constexpr Footprint kRagnarokFootprint = {740, 1024, 520, Shape::kBox};

/// From model 64 on.
constexpr std::array<Footprint, 32> kRigidFootprints = {{
    {1023, 1023, 704, Shape::kRound},   // 64 the Garden
    {1023, 1023, 704, Shape::kRound},   // 65 its ring
    {904, 206, 261, Shape::kTrailing},  // 66 to 72: engines and carriages
    {811, 206, 215, Shape::kTrailing},
    {904, 206, 261, Shape::kTrailing},
    {811, 206, 215, Shape::kTrailing},
    {811, 206, 233, Shape::kTrailing},
    {811, 206, 197, Shape::kTrailing},
    {811, 206, 197, Shape::kTrailing},
    {400, 140, 200, Shape::kBox},  // 73 to 75: cars
    {453, 202, 120, Shape::kBox},
    {323, 170, 209, Shape::kBox},
    {},  // 76 a track barrier
    {},  // 77, 78: boats
    {},
    {800, 800, 704, Shape::kBox},      // 79 the other Garden
    {1644, 1644, 704, Shape::kRound},  // 80 its ring
    {394, 153, 200, Shape::kBox},      // 81 to 87: rented cars
    {417, 176, 200, Shape::kBox},
    {425, 185, 200, Shape::kBox},
    {378, 164, 200, Shape::kBox},
    {372, 168, 200, Shape::kBox},
    {372, 168, 200, Shape::kBox},
    {372, 168, 200, Shape::kBox},
    {1704, 567, 212, Shape::kBox},    // 88 a ship
    {2004, 2004, 3274, Shape::kBox},  // 89 to 91: a monolith
    {2004, 2004, 3274, Shape::kBox},
    {2004, 2004, 3274, Shape::kBox},
    {440, 200, 501, Shape::kBox},       // 92 a portal
    {2898, 2898, 1302, Shape::kRound},  // 93 a barrier
    {50, 50, 50, Shape::kBox},          // 94 the Jumbo Cactuar
    {216, 248, 121, Shape::kBox},       // 95 rocks
}};

}  // namespace

Footprint footprint_of(std::uint8_t model) {
    if (model < kFirstRigidModel) {
        return model == model::kRagnarok ? kRagnarokFootprint : kPerson;
    }
    const std::size_t index = model - kFirstRigidModel;
    return index < kRigidFootprints.size() ? kRigidFootprints[index] : Footprint();
}

std::int32_t yaw_offset_of(std::uint8_t model) {
    if (model < kFirstRigidModel || model == model::kRivalGardenRing) {
        return gte::Angle::kHalfTurn;
    }
    if (model == model::kGarden || model == model::kGardenRing || model == model::kRivalGarden) {
        return gte::Angle::kQuarterTurn;
    }
    return is_car_model(model) ? -gte::Angle::kQuarterTurn : 0;
}

}  // namespace psx::world
