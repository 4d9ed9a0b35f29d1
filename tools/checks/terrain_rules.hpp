// The rules that each terrain triangle and block must obey.
#pragma once

#include "tools/assets/terrain.hpp"
#include "tools/checks/issue.hpp"

namespace psx::checks {

/// The `retail` game has roads that appear late on purpose, so there such a road is only a note.
void check_triangles(const world::GameData& data, const assets::Terrain& terrain, bool retail, Issues& issues);

}  // namespace psx::checks
