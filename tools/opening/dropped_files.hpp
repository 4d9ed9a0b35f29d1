// What the files and folders that a user has dropped on the program, or on the web page, are meant as.
#pragma once

#include <filesystem>
#include <vector>

#include "platform/program/settings.hpp"

namespace psx {

/// A drop is one of three things: recordings; a program; or files for the world. What is absent is empty.
struct DroppedFiles {
    /// One or two.
    std::vector<std::filesystem::path> recordings;
    /// With the disc and the ELF file that came with it.
    program::Settings program;
    /// The other files of its drop are those that it names, or files for the world.
    std::filesystem::path scenario;
    std::filesystem::path game, save;
    std::vector<std::filesystem::path> mods;
};

/// Goes by the content where it can. A file of no known kind is taken for a game, so that opening the game says what is
/// wrong with it. Throws files::InputError if the files do not belong together.
DroppedFiles sort_dropped_files(std::vector<std::filesystem::path> paths);

}  // namespace psx
