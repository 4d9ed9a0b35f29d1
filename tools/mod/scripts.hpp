// The world's scripts as the sources in scripts/.
#pragma once

#include "tools/mod/texts.hpp"

namespace psx::mod {

void unpack_scripts(const WorldFiles& world, const Emit& emit);
/// Assembles every source. Each section must be in one source at most. Returns the strings that the sources define.
ScriptStrings build_scripts(ProjectFiles& project, Draft& draft);

}  // namespace psx::mod
