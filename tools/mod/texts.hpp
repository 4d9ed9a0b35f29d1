// The world's strings as the CSV files in text/.
#pragma once

#include "tools/mod/project_files.hpp"

namespace psx::mod {

/// Strings of section 13 that a script source defines, by their numbers.
using ScriptStrings = std::map<int, std::pair<Bytes, Origin>>;

void unpack_texts(const WorldFiles& world, const Emit& emit);
/// A string whose row is as it was keeps its bytes, even if the game packed its letters in pairs.
void build_texts(const ScriptStrings& from_scripts, ProjectFiles& project, Draft& draft);

}  // namespace psx::mod
