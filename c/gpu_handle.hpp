// What is behind the opaque handle. Not installed.
#pragma once

#include <memory>
#include <string>

#include <psxworld/c/gpu.h>
#include <psxworld/gpu/gpu.hpp>

struct psx_gpu {
    /// The recorder is in another library, which not every user links.
    class Recording {
    public:
        virtual ~Recording() = default;
        virtual void finish() = 0;
    };

    psx::gpu::Gpu chip;
    std::unique_ptr<Recording> recording;
    std::string message;
};
