#include "tools/mod_commands/commands.hpp"

namespace psx::cli {

void add_mod_commands(Command& program) {
    Command group = program.group("mod", "Edit the world with ordinary tools, and make game files of it again");
    add_mod_unpack_command(group);
    add_mod_build_commands(group);
}

}  // namespace psx::cli
