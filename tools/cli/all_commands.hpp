// The commands of the psxworld program. Each of these functions is defined by a folder of tools/.
#pragma once

#include "tools/cli/command.hpp"

namespace psx::cli {

void add_console_commands(Command& program);
void add_demo_commands(Command& program);
void add_export_commands(Command& program);
void add_toolkit_commands(Command& program);
void add_gte_vectors_commands(Command& program);
void add_inspect_commands(Command& program);
void add_mod_commands(Command& program);
void add_match_command(Command& program);
void add_play_command(Command& program);
void add_render_command(Command& program);
void add_run_commands(Command& program);
void add_script_tools_commands(Command& program);

/// In the order in which the help lists them.
inline void add_all_commands(Command& program) {
    add_play_command(program);
    add_render_command(program);
    add_run_commands(program);
    add_toolkit_commands(program);
    add_gte_vectors_commands(program);
    add_script_tools_commands(program);
    add_inspect_commands(program);
    add_export_commands(program);
    add_mod_commands(program);
    add_demo_commands(program);
    add_console_commands(program);
    add_match_command(program);
}

}  // namespace psx::cli
