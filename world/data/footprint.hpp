// The space that an object takes up, by its model.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace psx::world {

enum class Shape : std::uint16_t {
    kIntangible = 0,  ///< nothing ever collides with the object
    kBox = 1,         ///< a rectangle centered on the object's origin
    kTrailing = 2,    ///< a rectangle that runs from the origin along -x, as a train's cars do
    kTrapezium = 3,   ///< centered, and half as long at its -z side
    kRound = 4,
};

/// In the layout of the game's table.
struct Footprint {
    std::int16_t length = 0;  ///< along the model's x axis
    std::int16_t width = 0;
    std::int16_t height = 0;
    Shape shape = Shape::kIntangible;
};
static_assert(sizeof(Footprint) == 8);

/// The game's table: models 64 to 95, then model 1, then one row for every other model below 64.
using Footprints = std::array<Footprint, 34>;

/// A model that the table does not reach has no shape. [decomp: GetFootprintCorners]
constexpr Footprint footprint_of(const Footprints& table, std::uint8_t model) {
    constexpr std::size_t kFirstModel = 64, kRagnarokRow = 32, kPersonRow = 33;
    if (model < kFirstModel) {
        return table[model == 1 ? kRagnarokRow : kPersonRow];
    }
    return model - kFirstModel < kRagnarokRow ? table[model - kFirstModel] : Footprint();
}

/// The values of the PC release. [klavierworks]
inline constexpr Footprints kDefaultFootprints = {{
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
    {440, 200, 501, Shape::kBox},         // 92 a portal
    {2898, 2898, 1302, Shape::kRound},    // 93 a barrier
    {50, 50, 50, Shape::kBox},            // 94 the Jumbo Cactuar
    {216, 248, 121, Shape::kBox},         // 95 rocks
    {740, 1024, 520, Shape::kTrapezium},  // 1 the Ragnarok
    {96, 96, 180, Shape::kBox},           // people and birds
}};

}  // namespace psx::world
