#pragma once

#include "tools/cli/command.hpp"

namespace psx::cli {

void add_play_command(Command& program);
void add_render_command(Command& program);

}  // namespace psx::cli
