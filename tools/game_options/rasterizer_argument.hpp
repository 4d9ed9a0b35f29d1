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
        command.flag("--no-texture-cache", no_texture_cache_, "Read texels straight from VRAM, as most emulators do");
    }
    gpu::Options options() const {
        return {.rasterizer = name_ == "reference" ? gpu::Rasterizer::kReference : gpu::Rasterizer::kSimd,
                .texture_cache = !no_texture_cache_};
    }

private:
    std::string name_;
    bool no_texture_cache_ = false;
};

}  // namespace psx::cli
