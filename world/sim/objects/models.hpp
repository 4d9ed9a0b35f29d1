// What the engine knows about each object model by its number.
#pragma once

#include <cstdint>

namespace psx::world {

namespace model {
inline constexpr std::uint8_t kLeader = 0, kRagnarok = 1, kChocobo = 2, kChicobo = 3, kGarden = 64, kGardenRing = 65,
                              kTrain = 70, kCar = 74, kBoat = 77, kRivalGarden = 79, kRivalGardenRing = 80,
                              kBarrier = 93, kJumboCactuar = 94;
}

enum class Shape : std::uint8_t {
    kGhost,     ///< never collides
    kBox,       ///< centered on the origin
    kTrailing,  ///< runs from the origin along -x
    kRound,
};

struct Footprint {
    std::int16_t length = 0;  ///< along the model's x
    std::int16_t width = 0;
    std::int16_t height = 0;
    Shape shape = Shape::kGhost;
};

Footprint footprint_of(std::uint8_t model);

/// What is added to a heading to give the model's rotation about the vertical.
std::int32_t yaw_offset_of(std::uint8_t model);

}  // namespace psx::world
