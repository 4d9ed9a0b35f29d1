// What a double click on the program does, and a file or folder that is dropped on it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace psx::cli {

/// The command line that plays a game, a mod or a save, or runs a program. An empty path plays the demo.
/// A program that was started from Windows's desktop also moves to the folder for its saves and screenshots.
std::vector<std::string> words_to_open(const std::filesystem::path& path);

}  // namespace psx::cli
