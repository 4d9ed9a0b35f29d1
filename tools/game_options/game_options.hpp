// The options of every command that opens a game.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "platform/game/game.hpp"
#include "tools/cli/command.hpp"

namespace psx::cli {

struct GameArguments {
    /// Empty for the demo world. The word steam, unless a file has that name, means the game that Steam installed.
    std::filesystem::path path;
    std::string language;
    std::vector<std::filesystem::path> mods;
    bool no_disc_constants = false;

    /// Adds --game, --language, --mod and --no-disc-constants. This object must outlive the parsing.
    void add_to(Command& command);
    /// The same without --game, for a command that takes the path in another way.
    void add_choices_to(Command& command);

    bool is_demo() const { return path.empty(); }
    /// Builds the demo world if that is the one meant and it is not in the cache.
    game::GameOptions options() const;
    /// Prints the warnings.
    game::Game open() const;
};

/// Lets the game or a mod be a project. An empty path comes to mean a project's own world, or else the demo.
void complete_options(game::GameOptions& options, const std::function<std::filesystem::path()>& demo_folder);

/// Prints the first of the warnings that opening the game gave, and how many more there are.
void print_warnings(const game::Game& game);

}  // namespace psx::cli
