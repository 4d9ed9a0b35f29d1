#include "tools/golden/commands.hpp"

namespace psx::cli {

void add_toolkit_commands(Command& program) {
    Command gpu = program.group("gpu", "Recordings of the GPU: .gpu streams and .psxgpu dumps");
    add_replay_commands(gpu);
    add_cause_commands(gpu);
    add_compare_command(program);
    Command golden = program.group("golden", "Sets of scenarios and recordings with stored frames");
    add_set_commands(golden);
}

}  // namespace psx::cli
