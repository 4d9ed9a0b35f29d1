#pragma once

#include <string>
#include <vector>

#include <psxworld/gpu/gpu.hpp>

namespace psx::test {

/// The reference, and then each instruction set of this CPU with each way to fetch texels that it has.
inline std::vector<gpu::Options> every_rasterizer() {
    std::vector<gpu::Options> all{{gpu::Rasterizer::kReference}};
    for (const std::string& set : gpu::instruction_sets()) {
        all.push_back({gpu::Rasterizer::kSimd, set, gpu::TexelFetch::kLoads});
        if (set.starts_with("avx")) {
            all.push_back({gpu::Rasterizer::kSimd, set, gpu::TexelFetch::kGathers});
        }
    }
    return all;
}

inline std::string name_of(const gpu::Options& options) {
    if (options.rasterizer == gpu::Rasterizer::kReference) {
        return "reference";
    }
    return options.instruction_set + (options.texel_fetch == gpu::TexelFetch::kGathers ? " with gathers" : "");
}

}  // namespace psx::test
