// The skeletal models of chara.one, as models/model-00.glb and up. A project may change their meshes; their skeletons
// and animations stay the game's.
#pragma once

#include "tools/mod/project_files.hpp"

namespace psx::mod {

void unpack_characters(const world::GameData& data, const Emit& emit);

/// Nothing in the draft's chara.one may have moved yet: `original` describes it.
void build_characters(const world::GameData& original, ProjectFiles& project, Draft& draft);

}  // namespace psx::mod
