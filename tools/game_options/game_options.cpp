#include "tools/game_options/game_options.hpp"

#include <fmt/format.h>

#include "tools/demo/demo.hpp"

namespace psx::cli {

void GameArguments::add_to(Command& command) {
    command.input("--game", path, "Your game: its folder, one of its files, or a disc image (default: the demo world)")
        .value_name("PATH");
    add_choices_to(command);
}

void GameArguments::add_choices_to(Command& command) {
    command.option("--language", language, "en, fr, de, it, es or jp, where the game has several").value_name("XX");
    command.input("--mod", mods, "Lay this folder's loose files over the game; the last one given wins")
        .value_name("DIR");
    command.flag("--no-disc-constants", no_disc_constants,
                 "Keep our stand-ins, even if the disc has the game's values");
}

game::GameOptions GameArguments::options() const {
    return {is_demo() ? demo::cached_world() : path, language, mods, !no_disc_constants};
}

game::Game GameArguments::open() const {
    constexpr std::size_t kShown = 20;
    game::Game game(options());
    const std::vector<game::Finding>& warnings = game.findings().all();
    for (std::size_t i = 0; i < warnings.size() && i < kShown; ++i) {
        game::print_finding(warnings[i]);
    }
    if (warnings.size() > kShown) {
        fmt::print(stderr, "psxworld: {} more warnings; `psxworld inspect` lists them\n", warnings.size() - kShown);
    }
    return game;
}

}  // namespace psx::cli
