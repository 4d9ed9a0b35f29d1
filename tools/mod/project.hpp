// A mod project: a world as files that people edit, and the way back to the game's files. See docs/modding.md.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "platform/game/mods.hpp"
#include "tools/mod/manifest.hpp"
#include "tools/mod/project_files.hpp"

namespace psx::mod {

bool is_project(const std::filesystem::path& path);

/// Gives every file of a project to `emit`, with the hash list and the manifest last. Only the `segments` get files.
void unpack_project(const game::Game& game, const Manifest& manifest, const std::vector<int>& segments,
                    const Emit& emit);

/// A project with its edits applied.
struct BuiltProject {
    Manifest manifest;
    WorldFiles original;
    Draft result;
    /// The PC archive that the project was unpacked from, if it was.
    std::optional<game::FsArchiveFiles> archive;

    /// The files that a mod must carry: those that differ from the original, and those that the manifest lists.
    std::vector<const NamedFile*> changed_files() const;
};

/// Throws files::InputError for a file that cannot be read, or does not fit the game's formats. The project collects
/// the warnings.
BuiltProject build_project(ProjectFiles& project);

/// Holds the result to the rules of tools/checks, and gives the issues that the original does not have, each with the
/// project's file and its line or object. A fault is an error. Throws files::InputError if the engine cannot load it.
std::vector<game::Finding> check_project(const BuiltProject& built, const std::string& project_name);

/// The changed files of the project in that folder, to be laid over a game. Nothing if it is not a project.
std::optional<game::ModContents> open_project(const std::filesystem::path& folder);

}  // namespace psx::mod
