// Finds what loads and runs, but is probably a mistake or would fail in the real game. docs/mod-checks.md has the
// rules.
#pragma once

#include "platform/game/game.hpp"
#include "tools/checks/issue.hpp"

namespace psx::checks {

/// `game` has loaded without errors. Terrain gets an issue for each triangle: see summarize().
Issues check_world(const game::Game& game);

/// Whether the files seem to be the real game's, or a mod of them: they have its sound and not our extension section.
bool is_retail(const game::Game& game);

}  // namespace psx::checks
