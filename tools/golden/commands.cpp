#include <psxworld/tools/golden/commands.hpp>

#include <psxworld/platform/files/input_error.hpp>

namespace psx::cli {

void refuse_to_overwrite(const std::filesystem::path& output, const std::vector<std::filesystem::path>& inputs) {
    for (const std::filesystem::path& input : inputs) {
        std::error_code does_not_exist;
        if (std::filesystem::equivalent(output, input, does_not_exist)) {
            throw files::InputError(output.string(), "is an input too; give the output another name");
        }
    }
}

void add_toolkit_commands(Command& program) {
    Command gpu = program.group("gpu", "Recordings of the GPU: .gpu streams and .psxgpu dumps");
    add_replay_commands(gpu);
    add_cause_commands(gpu);
    add_compare_command(program);
    Command golden = program.group("golden", "Sets of scenarios and recordings with stored frames");
    add_set_commands(golden);
}

}  // namespace psx::cli
