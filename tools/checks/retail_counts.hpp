// Compares the real game's files with the figures that others have published about them.
#pragma once

#include "tools/assets/terrain.hpp"
#include "tools/checks/issue.hpp"

namespace psx::checks {

/// Adds a note for each difference, and a last note that counts the matches.
void compare_with_retail(const game::Game& game, const assets::Terrain& terrain, Issues& issues);

}  // namespace psx::checks
