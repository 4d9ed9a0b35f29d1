// The SIMD rasterizer is compiled once for each instruction set, and one is chosen at run time.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include <psxworld/gpu/gpu.hpp>
#include "gpu/detail/backend.hpp"

namespace psx::gpu::detail {

struct InstructionSet {
    std::string_view name;
    std::unique_ptr<Backend> (*make_backend)(State& state, TexelFetch fetch);
};

/// Those that were compiled and that this CPU has, best first.
std::vector<InstructionSet> usable_instruction_sets();

}  // namespace psx::gpu::detail
