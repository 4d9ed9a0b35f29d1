// Headers that do not depend on the instruction set come first, so that they are compiled for none in particular.
#include "gpu/simd/dispatch.hpp"

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <utility>

#include "gpu/detail/reference.hpp"
#include "gpu/simd/lazy_palette_cache.hpp"
#include "gpu/simd/lazy_texture_cache.hpp"
#include "gpu/simd/raster_state.hpp"
#include "gpu/simd/triangle_batch.hpp"

// The stages need vectors whose size is known when compiling. SSSE3 is left out to save compile time.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/simd/dispatch.cpp"
#include <hwy/foreach_target.h>  // includes this file again for each target

#include <hwy/highway.h>

// 32-bit ARM has no vectors of doubles. The headers' guards toggle with each target, so a target that is passed over
// must be the last. It is, as long as Highway leaves out those that are worse than the compiler's baseline.
#define PSXWORLD_SIMD_TARGETS (HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | (HWY_ARCH_ARM_A64 ? HWY_NEON : 0))

#if HWY_TARGET & PSXWORLD_SIMD_TARGETS
#include "gpu/simd/backend-inl.hpp"
#endif

#if HWY_ONCE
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
    return sets;
}

}  // namespace psx::gpu::detail
#endif
