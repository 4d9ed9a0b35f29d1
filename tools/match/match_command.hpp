#pragma once

#include "tools/cli/command.hpp"

namespace psx::cli {

/// psxworld match: our frame against the game's own, from an emulator's image of RAM.
void add_match_command(Command& program);

}  // namespace psx::cli
