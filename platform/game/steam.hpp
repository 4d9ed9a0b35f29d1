// Finding the game where Steam installed it.
#pragma once

#include <filesystem>

namespace psx::game {

/// The install folder of the 2013 release or, failing that, of the Remastered. Every library of every Steam under the
/// folder `home` is searched. Throws files::InputError, saying where it looked.
std::filesystem::path find_steam_game(const std::filesystem::path& home);

/// The same for the user who runs the program. On Windows the registry says where Steam is.
std::filesystem::path find_steam_game();

}  // namespace psx::game
