// Puts a command's files in a folder without replacing any file that the user has made or changed.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "platform/game/source.hpp"

namespace psx::assets {

struct Output {
    /// Relative to the folder.
    std::string path;
    game::Source content;
};

struct OutputRules {
    /// Replace the user's files too.
    bool force = false;
    /// Files that an earlier run may have written. Those that this run does not write are removed, unless the user has
    /// changed them.
    std::vector<std::string> outdated;
};

/// Whether the file is there with exactly these bytes.
bool holds_already(const std::filesystem::path& file, const game::Source& content);

/// Throws files::InputError, before it writes anything, if a file is in the way.
void write_outputs(const std::filesystem::path& folder, const std::vector<Output>& outputs, const OutputRules& rules);

}  // namespace psx::assets
