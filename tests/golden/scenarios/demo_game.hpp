#pragma once

#include "tools/game_options/game_options.hpp"

namespace psx::test {

inline const game::Game& demo_game() {
    static const game::Game game = cli::GameArguments().open();
    return game;
}

}  // namespace psx::test
