// Which bytes make up a game's world, wherever they were found.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "platform/game/archives.hpp"
#include "platform/game/findings.hpp"
#include "platform/game/mods.hpp"
#include "platform/game/source.hpp"
#include "world/data/storage.hpp"

namespace psx::game {

struct GameOptions {
    /// An install folder, a folder inside it, one of its files, or a disc image.
    std::filesystem::path path;
    /// en, fr, de, it, es or jp, or the game's own spelling. Empty: the one that `path` implies, or else English.
    std::string language;
    /// Laid over the game, in any form that open_mod() takes. The last wins.
    std::vector<std::filesystem::path> mods;
    /// Whether a disc's own constants replace our stand-ins.
    bool disc_constants = true;
    /// Is offered each mod first, so that the tools can build a mod project. Gives nothing for any other mod.
    std::function<std::optional<ModContents>(const std::filesystem::path&)> open_project;
};

struct GameFiles {
    /// Such as "fs/fi/fl archive".
    std::string container;
    /// Empty if the files do not say.
    std::string language;
    std::vector<std::string> languages;

    /// By world::GameFile. One that is absent has no name.
    std::array<Source, world::kGameFiles.size()> world;
    /// wm2field.tbl, namedic.bin and kernel.bin, which the engine can do without.
    std::optional<Source> entrances, words, kernel;
    /// A USA disc's main program.
    std::optional<Source> main_program;
    /// A disc's world program, unpacked.
    std::optional<Source> overlay;
    /// Whether its constants replace our stand-ins, if it is the known one.
    bool use_overlay = true;

    std::vector<Finding> warnings;
    /// The PC release's world.fs, if the game's own files are from that archive.
    std::optional<FsArchiveFiles> archive;

    Source& operator[](world::GameFile file) { return world[static_cast<std::size_t>(file)]; }
    const Source& operator[](world::GameFile file) const { return world[static_cast<std::size_t>(file)]; }
    FileNames names() const;
};

/// Reads only the containers' directories, and the members that are compressed. Throws files::InputError.
GameFiles find_game_files(const GameOptions& options);

}  // namespace psx::game
