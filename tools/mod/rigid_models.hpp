// The vehicles and landmarks of wmset section 15, as models/model-64.glb and up.
#pragma once

#include "tools/mod/project_files.hpp"

namespace psx::mod {

void unpack_rigid_models(const world::GameData& data, const Emit& emit);

/// Remakes each model that was edited, or whose picture has moved or changed its size in the draft.
void build_rigid_models(const world::GameData& original, ProjectFiles& project, Draft& draft);

}  // namespace psx::mod
