// The GPU behind the five PSEmu Pro calls that drive a plugin with no display. The interface has no handle, so there is
// one GPU for each loaded copy of the library. Calls before GPUinit() do nothing.
#include <cstdint>
#include <cstdio>
#include <exception>
#include <optional>

#include <psxworld/gpu/gpu.hpp>

namespace {

std::optional<psx::gpu::Gpu> the_gpu;

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

long GPUinit() {
    try {
        the_gpu.emplace();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "psxworld: %s\n", error.what());
        return -1;
    }
}

long GPUshutdown() {
    the_gpu.reset();
    return 0;
}

void GPUwriteStatus(std::uint32_t word) {
    if (the_gpu) {
        the_gpu->write_gp1(word);
    }
}

void GPUwriteDataMem(const std::uint32_t* words, int count) {
    if (the_gpu && count > 0) {
        the_gpu->write_gp0({words, static_cast<std::size_t>(count)});
    }
}

void GPUreadDataMem(std::uint32_t* words, int count) {
    if (the_gpu && count > 0) {
        the_gpu->read({words, static_cast<std::size_t>(count)});
    }
}

}  // extern "C"
#pragma GCC visibility pop
