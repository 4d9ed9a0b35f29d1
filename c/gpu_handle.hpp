// What is behind the opaque handle. Not installed.
#pragma once

#include <psxworld/c/gpu.h>
#include <psxworld/gpu/gpu.hpp>

struct psx_gpu {
    psx::gpu::Gpu chip;
};
