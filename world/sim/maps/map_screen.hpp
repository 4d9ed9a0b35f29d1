// The maps' input: Select, and the full map's cursor, label and fly-to.
#pragma once

#include "world/sim/state/runtime.hpp"

namespace psx::world {

/// Once a live frame, before the windows tick. It enters and leaves TravelState::kFullMap, and may start the autopilot.
void update_map(State& state, Runtime& runtime);

}  // namespace psx::world
