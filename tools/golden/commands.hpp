// The commands of the golden-frame toolkit, and the options that several of them have.
#pragma once

#include <string>

#include <psxworld/gpu/gpu.hpp>
#include <psxworld/tools/cli/command.hpp>

namespace psx::cli {

void add_replay_commands(Command& gpu);
void add_cause_commands(Command& gpu);
void add_set_commands(Command& golden);
void add_compare_command(Command& program);

class RasterizerArgument {
public:
    void add_to(Command& command);
    gpu::Options options() const;

private:
    std::string name_;
};

/// Throws if the output is one of the inputs.
void refuse_to_overwrite(const std::filesystem::path& output, const std::vector<std::filesystem::path>& inputs);

inline ExitStatus status_of(bool passed) { return passed ? ExitStatus::kFine : ExitStatus::kCheckFailed; }

}  // namespace psx::cli
