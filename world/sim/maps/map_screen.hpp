// The maps' input: Select, and the full map's cursor, label and fly-to. [klavierworks]
#pragma once

#include <optional>

#include "world/sim/maps/map_state.hpp"
#include "world/sim/script/script_context.hpp"

namespace psx::world {

/// Once a live frame, before the windows tick. The full map asks the entrance script about places, so it takes the
/// scripts' context. Through that context it changes the save's map mode, its own windows, whether the press is
/// consumed, and the travel state, to and from kFullMap. Returns a place, if the player has chosen to fly there.
std::optional<Position> update_map(MapState& map, const ScriptContext& world);

}  // namespace psx::world
