#pragma once

#include "world/sim/core/pad.hpp"
#include "world/sim/core/travel_state.hpp"
#include "world/sim/windows/windows_state.hpp"

namespace psx::world {

/// At the end of a frame in which the player is free, a press of Cross or any move closes the scripts' windows, unless
/// something has consumed the press. That consumes the press, even if no window was open. [decomp: func_8009B748]
void dismiss_script_windows(WindowsState& windows, Input& input, TravelState context, bool moved);

}  // namespace psx::world
