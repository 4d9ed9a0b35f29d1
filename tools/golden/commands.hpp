// The commands of the golden-frame toolkit.
#pragma once

#include "tools/cli/command.hpp"
#include "tools/game_options/rasterizer_argument.hpp"

namespace psx::cli {

void add_replay_commands(Command& gpu);
void add_explain_command(Command& gpu);
void add_dis_command(Command& gpu);
void add_diff_command(Command& gpu);
void add_profile_command(Command& gpu);
void add_lint_command(Command& gpu);
void add_set_commands(Command& golden);
void add_compare_command(Command& program);

}  // namespace psx::cli
