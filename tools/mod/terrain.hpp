// The terrain as the glTF files in terrain/. docs/modding.md describes their layout.
#pragma once

#include <set>
#include <vector>

#include "tools/mod/project_files.hpp"

namespace psx::mod {

/// A file for each of the segments, and the previews of the road and water sheets that those files show.
void unpack_terrain(const game::Game& game, const std::vector<int>& segments, const Emit& emit);

/// A triangle as draw points and scripts name it: a square of the map, and an index in that square's block.
using NamedTriangle = std::pair<int, int>;

/// Reads the objects named segment-NNN in every edited file. Returns the names that now lead to another triangle.
std::set<NamedTriangle> build_terrain(const game::Game& original, ProjectFiles& project, Draft& draft);

/// Warns of each draw point and script that names one of those triangles, as it did in the original.
void warn_of_displaced_triangles(const std::set<NamedTriangle>& displaced, const world::GameData& original,
                                 const Draft& draft, ProjectFiles& project);

}  // namespace psx::mod
