// The rules for the sizes of wmset's sections, for its tables and for the rails.
#pragma once

#include "tools/assets/terrain.hpp"
#include "tools/checks/issue.hpp"

namespace psx::checks {

void check_tables(const game::Game& game, const assets::Terrain& terrain, Issues& issues);

}  // namespace psx::checks
