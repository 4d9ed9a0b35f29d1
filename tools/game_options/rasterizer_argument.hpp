#pragma once

#include <string>

#include <psxworld/gpu/gpu.hpp>
#include "tools/cli/command.hpp"

namespace psx::cli {

class RasterizerArgument {
public:
    /// This object must outlive the parsing.
    void add_to(Command& command) {
        command.option("--rasterizer", name_, "Both give the same bits; simd is the default")
            .one_of({"simd", "reference"});
    }
    gpu::Options options() const {
        return {name_ == "reference" ? gpu::Rasterizer::kReference : gpu::Rasterizer::kSimd};
    }

private:
    std::string name_;
};

}  // namespace psx::cli
