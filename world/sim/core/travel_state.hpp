#pragma once

#include <cstdint>

namespace psx::world {

/// What the player is in the middle of. Scripts and the state's field names call this byte the context, and the FF8
/// Modding Wiki calls it the docking state. A script can set any value. [decomp: func_800987D8] [klavierworks]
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
    kHeld = 14,  ///< held still by a question or a script
};

/// Whether the player's own move may change the player's position. [decomp: renderWorldMapFrame]
constexpr bool may_travel(TravelState context) {
    return context == TravelState::kFree || context == TravelState::kAutopilot;
}

/// Whether the player rides a train, or a boat or car that runs on a rail.
constexpr bool is_on_rails(TravelState context) {
    return context >= TravelState::kBoatRide && context <= TravelState::kOnTrain1;
}

}  // namespace psx::world
