// The rules for pictures: their number, their places in VRAM, and the far copies of the land.
#pragma once

#include "tools/assets/terrain.hpp"
#include "tools/checks/issue.hpp"

namespace psx::checks {

void check_pictures(const game::Game& game, Issues& issues);

/// Compares each cell of a near page that the terrain uses with the same cell of the far page.
void check_far_pages(const game::Game& game, const assets::Terrain& terrain, Issues& issues);

}  // namespace psx::checks
