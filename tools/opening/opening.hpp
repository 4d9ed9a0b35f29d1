// What a double click on the program does, and files or folders that are dropped on it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace psx::cli {

/// The command line that opens the paths. With none, it plays the demo. Throws files::InputError.
/// A program that was started from Windows's desktop also moves to the folder for its saves and screenshots.
std::vector<std::string> words_to_open(std::vector<std::filesystem::path> paths);

}  // namespace psx::cli
