// Headers that do not depend on the instruction set come first, so that they are compiled for none in particular.
#include "gpu/simd/dispatch.hpp"

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <utility>

#include "gpu/simd/lazy_palette_cache.hpp"
#include "gpu/simd/lazy_texture_cache.hpp"
#include "gpu/simd/raster_state.hpp"
#include "gpu/simd/triangle_batch.hpp"

// The instruction sets that the rasterizer is compiled for. Its stages need vectors whose size is known when compiling,
// and vectors of doubles, which 32-bit ARM lacks.
#define PSXWORLD_SIMD_TARGETS (HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_WASM | (HWY_ARCH_ARM_A64 ? HWY_NEON : 0))
// Every other target is turned off, including those that a later Highway adds. Otherwise -march=native could make such
// a target the baseline, and Highway would leave out all of ours as worse.
#define HWY_DISABLED_TARGETS (~(PSXWORLD_SIMD_TARGETS | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/simd/dispatch.cpp"
#include <hwy/foreach_target.h>  // includes this file again for each target

#include <hwy/highway.h>

// The headers' guards toggle with each target, so the scalar target, which is passed over here, must be the last.
// Highway always compiles its baseline last.
#if HWY_TARGET & PSXWORLD_SIMD_TARGETS
#include "gpu/simd/backend-inl.hpp"
#endif

#if HWY_ONCE
static_assert(!HWY_ARCH_X86_64 || (HWY_TARGETS & PSXWORLD_SIMD_TARGETS) != 0, "no SIMD rasterizer was compiled");

namespace psx::gpu::detail {

std::vector<InstructionSet> usable_instruction_sets() {
    std::vector<InstructionSet> sets;
    const auto offer = [&](std::int64_t target, InstructionSet set) {
        if (set.make_backend != nullptr && (hwy::SupportedTargets() & target) != 0) {
            sets.push_back(set);
        }
    };
    offer(HWY_AVX3, {"avx512", HWY_CHOOSE_AVX3(make_backend)});
    offer(HWY_AVX2, {"avx2", HWY_CHOOSE_AVX2(make_backend)});
    offer(HWY_SSE4, {"sse4", HWY_CHOOSE_SSE4(make_backend)});
#if HWY_ARCH_ARM_A64
    offer(HWY_NEON, {"neon", HWY_CHOOSE_NEON(make_backend)});
#endif
    offer(HWY_WASM, {"wasm", HWY_CHOOSE_WASM(make_backend)});
    return sets;
}

}  // namespace psx::gpu::detail
#endif
