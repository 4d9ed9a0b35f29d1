// The world's pictures as the PNG files in textures/ and models/.
#pragma once

#include "tools/mod/project_files.hpp"

namespace psx::mod {

void unpack_pictures(const world::GameData& data, const WorldFiles& world, const Emit& emit);

/// Paints the edited files over the draft, and remakes the far cells of the near cells that changed. Nothing in the
/// draft may have moved yet: `data` describes it.
void build_pictures(const world::GameData& data, ProjectFiles& project, Draft& draft);

}  // namespace psx::mod
