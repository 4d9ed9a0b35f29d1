// The Ragnarok flies freely, by the pad or by its autopilot.
#pragma once

#include <cstdint>

#include "world/data/motion_tuning.hpp"
#include "world/sim/state/state.hpp"
#include "world/sim/vehicles/intent.hpp"

namespace psx::world {

inline constexpr std::int32_t kRagnarokCeiling = -3584;
/// Its model is drawn this far above its position.
inline constexpr std::int32_t kRagnarokLift = 146;
/// Its clip runs from 0, wings spread, to this, landed.
inline constexpr std::int32_t kWingsFolded = 319;

/// Turns, banks and pitches it. The wanted move's y is the dive.
gte::Vector fly(Player& player, const Intent& intent, const Camera& camera, const MotionTuning& choices);

/// The same, with forged input. `cancel` asks it to stop where it is. Returns the intent that it made up.
Intent fly_autopilot(State& state, bool cancel, const MotionTuning& choices, gte::Vector& wanted);

std::int32_t ragnarok_altitude(std::int32_t altitude, const Ground& ground);

}  // namespace psx::world
