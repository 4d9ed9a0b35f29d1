// Finds gaps and steps in the ground where two blocks meet.
#pragma once

#include "tools/assets/terrain.hpp"
#include "tools/checks/issue.hpp"

namespace psx::checks {

/// Looks at the map as it is without the story's replacement segments, and as it is with all of them.
void check_seams(const assets::Terrain& terrain, Issues& issues);

}  // namespace psx::checks
