#include "tools/game_options/game_options.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "platform/files/words.hpp"
#include "platform/game/steam.hpp"
#include "tools/demo/demo.hpp"
#include "tools/mod/project.hpp"

namespace psx::cli {

void GameArguments::add_to(Command& command) {
    command
        .input("--game", path,
               "Your game: its folder, one of its files, a disc image, or steam (default: the demo world)")
        .value_name("PATH")
        .or_word("steam");
    add_choices_to(command);
}

void GameArguments::add_choices_to(Command& command) {
    command.option("--language", language, "en, fr, de, it, es or jp, where the game has several").value_name("XX");
    command.input("--mod", mods, "Lay a project, a folder of game files or an .iroj over the game; the last one wins")
        .value_name("PATH");
    command.flag("--no-disc-constants", no_disc_constants,
                 "Keep our stand-ins, even if the disc has the game's values");
}

game::GameOptions GameArguments::options() const {
    std::error_code absent;
    const bool on_steam = files::lower_case(path.string()) == "steam" && !std::filesystem::exists(path, absent);
    game::GameOptions options = {on_steam ? game::find_steam_game() : path, language, mods, !no_disc_constants};
    complete_options(options, demo::cached_world);
    return options;
}

void complete_options(game::GameOptions& options, const std::function<std::filesystem::path()>& demo_folder) {
    options.open_project = mod::open_project;
    if (!options.path.empty() && mod::is_project(options.path)) {
        options.mods.insert(options.mods.begin(), options.path);
        options.path.clear();
    }
    if (options.path.empty()) {
        // A project holds the world that it was unpacked from, and its changes are meant for that world.
        const auto project = std::ranges::find_if(options.mods, mod::is_project);
        options.path = project != options.mods.end() ? *project / mod::kOriginalFolder : demo_folder();
    }
}

game::Game GameArguments::open() const {
    game::Game game(options());
    print_warnings(game);
    return game;
}

void print_warnings(const game::Game& game) {
    constexpr std::size_t kShown = 20;
    const std::vector<game::Finding>& warnings = game.findings().all();
    for (std::size_t i = 0; i < warnings.size() && i < kShown; ++i) {
        game::print_finding(warnings[i]);
    }
    if (warnings.size() > kShown) {
        fmt::print(stderr, "psxworld: {} more warnings; `psxworld inspect` lists them\n", warnings.size() - kShown);
    }
}

}  // namespace psx::cli
