#include "tools/world/commands.hpp"

namespace psx::cli {

void add_world_tools_commands(Command& program) {
    add_play_command(program);
    add_render_command(program);
}

}  // namespace psx::cli
