// The Ragnarok flies freely, by the pad or by its autopilot.
#pragma once

#include <cstdint>

#include "world/data/motion_tuning.hpp"
#include "world/sim/core/travel_state.hpp"
#include "world/sim/vehicles/intent.hpp"
#include "world/sim/vehicles/player.hpp"
#include "world/sim/vehicles/vehicles_state.hpp"

namespace psx::world {

/// [decomp: func_800A3C9C]
inline constexpr std::int32_t kRagnarokCeiling = -3584;
/// The model is drawn this far above the ship's position. [klavierworks]
inline constexpr std::int32_t kRagnarokLift = 146;
/// The ship's animation runs from time 0, with the wings spread, to this time, with the ship landed. [klavierworks]
inline constexpr std::int32_t kWingsFolded = 319;

/// Turns, banks, pitches and accelerates the ship. Returns the wanted move, whose y is the dive. [klavierworks]
gte::Vector fly(Player& player, const Intent& intent, CameraBearing camera, const MotionTuning& tuning);

/// Hands the ship to the autopilot, which flies to the target's x and y.
void start_autopilot(Autopilot& pilot, TravelState& context, const Position& target);

struct AutopilotFrame {
    /// The input that the autopilot made up. The camera follows it as it would follow the pad.
    Intent intent;
    gte::Vector wanted;
};

/// One frame of fly() with made-up input. `cancel` asks the autopilot to stop where it is. [klavierworks]
AutopilotFrame fly_autopilot(Player& player, Autopilot& pilot, bool cancel, CameraBearing camera,
                             const MotionTuning& tuning);

/// `altitude`, held between the ceiling and the least height over this ground. [decomp: func_800A3C9C]
std::int32_t ragnarok_altitude(std::int32_t altitude, const Ground& ground);

}  // namespace psx::world
