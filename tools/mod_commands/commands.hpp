// The subcommands of `psxworld mod`.
#pragma once

#include "tools/cli/command.hpp"

namespace psx::cli {

void add_mod_unpack_command(Command& group);
/// mod build and mod check.
void add_mod_build_commands(Command& group);

}  // namespace psx::cli
