// Work for a GPU, as whole commands, which is how the console must feed the real one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace psx::console {

/// One word for GP1, or one whole command for GP0.
struct GpuCommand {
    std::vector<std::uint32_t> words;
    bool gp1 = false;
};

/// It starts with the GPU reset and VRAM all zero.
struct GpuCase {
    std::string name;
    std::vector<GpuCommand> commands;
};

/// The cases of a recording, less what leaves VRAM alone or depends on the time: read-backs, display settings and
/// expectations. Throws files::InputError, also for a command that is cut short or a case of more than 1.8 MiB.
std::vector<GpuCase> read_gpu_cases(const std::filesystem::path& recording);

/// As a .gpu file.
std::string format_stream(const GpuCase& gpu_case);

}  // namespace psx::console
