#include "tools/golden/commands.hpp"

namespace psx::cli {

void add_toolkit_commands(Command& program) {
    Command gpu = program.group("gpu", "Recordings of the GPU: .gpu streams and .psxgpu dumps");
    add_replay_commands(gpu);
    add_explain_command(gpu);
    add_dis_command(gpu);
    add_diff_command(gpu);
    add_profile_command(gpu);
    add_lint_command(gpu);
    add_compare_command(program);
    Command golden = program.group("golden", "Sets of scenarios and recordings with stored frames");
    add_set_commands(golden);
}

}  // namespace psx::cli
