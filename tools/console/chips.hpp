// Gives the same commands to our GPU and GTE and to the emulator's, and compares all that they leave.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <psxworld/golden/pictures/picture.hpp>
#include "tools/console/emulator.hpp"
#include "tools/console/gpu_case.hpp"
#include "tools/gte/vectors.hpp"

namespace psx::console {

struct GpuDisagreement {
    /// The case, cut off after a command that makes the two VRAMs differ where they were the same before it.
    GpuCase shortened;
    /// All of VRAM after that command.
    golden::Picture ours, theirs;
};

struct GteDisagreement {
    std::string name;
    gte::Register reg{};
    std::uint32_t ours = 0, theirs = 0;
};

// Both throw ConsoleFailure, or std::length_error if one case does not fit in the console's memory.

/// Compares all 16 bits of all VRAM after each case.
std::vector<GpuDisagreement> compare_gpus(std::span<const GpuCase> cases,
                                          std::chrono::seconds time_limit = kDefaultTimeLimit);
/// Compares all 64 registers after each case, and gives the first that differs. Expectations are passed over.
std::vector<GteDisagreement> compare_gtes(std::span<const gte::VectorCase> cases,
                                          std::chrono::seconds time_limit = kDefaultTimeLimit);

}  // namespace psx::console
