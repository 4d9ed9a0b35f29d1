// What a modder needs to know about a spot on the map, and where a teleport from the full map leads.
#pragma once

#include <string>
#include <vector>

#include "platform/runtime/session.hpp"

namespace psx::cli {

/// Describes the ground under the player or, while the full map is open, at teleport_target().
std::vector<std::string> inspector_lines(runtime::Session& session);

/// A point in the square under the full map's cursor: near its middle, and walkable if any is.
world::Position teleport_target(runtime::Session& session);

}  // namespace psx::cli
