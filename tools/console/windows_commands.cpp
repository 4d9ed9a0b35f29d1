// In place of commands.cpp, on Windows.
#include "tools/console/commands.hpp"

namespace psx::cli {

void add_console_commands(Command& program) {
    add_disc_command(program);
    const std::string reason = "it starts Mednafen, which this build cannot do";
    program.command("parity", kParityHelp).needs_linux(reason);
    program.command("chips", kChipsHelp).needs_linux(reason);
}

}  // namespace psx::cli
