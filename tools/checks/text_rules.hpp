// The rules for dialogue: how it is stored, and whether it fits on the screen.
#pragma once

#include "tools/checks/issue.hpp"
#include "world/data/game_data.hpp"

namespace psx::checks {

void check_texts(const world::GameData& data, Issues& issues);

/// The part of check_texts() that finds the strings that their windows cut off.
void check_text_sizes(const world::GameData& data, Issues& issues);

}  // namespace psx::checks
