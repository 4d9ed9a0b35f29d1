// The maps' input: Select, and the full map's cursor, label and fly-to.
#pragma once

#include <psxworld/world/stage.hpp>

namespace psx::world {

/// Once a live frame, before the windows tick. It enters and leaves Context::kFullMap, and may start the autopilot.
void update_map(State& state, Stage& stage);

}  // namespace psx::world
