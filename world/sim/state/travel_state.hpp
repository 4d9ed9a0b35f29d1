#pragma once

#include <cstdint>

namespace psx::world {

/// What the player is in the middle of; also called the docking state. A script can set any value.
enum class TravelState : std::uint8_t {
    kFree = 0,
    kBoatRide = 1,  ///< a scripted ride in a boat or a car
    kTrainRide = 2,
    kOnTrain0 = 3,
    kOnTrain1 = 4,
    kRagnarokLands = 5,
    kRagnarokTakesOff = 6,
    kChocoboDismount = 7,
    kGardenLands = 8,
    kGardenTakesOff = 9,
    kDrawPoint = 10,
    kFullMap = 12,
    kAutopilot = 13,
    kHeld = 14,  ///< by a question or a script
};

constexpr bool is_on_rails(TravelState context) {
    return context >= TravelState::kBoatRide && context <= TravelState::kOnTrain1;
}

}  // namespace psx::world
