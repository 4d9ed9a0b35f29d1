// A built project in the layouts that the game's mod loaders take.
#pragma once

#include <string>
#include <vector>

#include "tools/mod/project.hpp"

namespace psx::mod {

enum class Layout { kLoose, kFfnx, kIroj, kDemaster };

inline constexpr std::string_view kIrojName = "mod.iroj";

struct Package {
    std::vector<NamedFile> files;
    /// Every path that a package of this layout can have.
    std::vector<std::string> possible_paths;
    std::vector<std::string> warnings, notes;
};

/// kLoose is the whole world. The others have only the changed files, although Demaster needs a whole archive around
/// them.
Package pack_project(const BuiltProject& built, Layout layout);

}  // namespace psx::mod
