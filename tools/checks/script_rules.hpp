// Checks the scripts, and whether the terrain can ever set off the entrances and stations.
#pragma once

#include "tools/assets/terrain.hpp"
#include "tools/checks/issue.hpp"

namespace psx::checks {

void check_scripts(const world::GameData& data, const assets::Terrain& terrain, Issues& issues);

/// The part of check_scripts() that finds the entrances and stations that no trigger triangle leads to.
void check_triggers(const world::GameData& data, const assets::Terrain& terrain, Issues& issues);

}  // namespace psx::checks
