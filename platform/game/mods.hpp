// The world's files in a mod, however the mod is laid out.
#pragma once

#include <filesystem>
#include <vector>

#include "platform/game/findings.hpp"
#include "platform/game/listing.hpp"

namespace psx::game {

struct ModContents {
    /// Of two members with the same name, the first counts.
    Listing members;
    std::vector<Finding> warnings;
};

/// Takes a folder of loose files, such as FFNx's `direct` folder or an unpacked Junction VIII mod; an .iroj archive, or
/// a folder that holds just one; and Demaster's folder, with its world.fs. Throws files::InputError.
ModContents open_mod(const std::filesystem::path& path);

}  // namespace psx::game
