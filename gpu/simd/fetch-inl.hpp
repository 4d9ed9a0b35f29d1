// Reading texels from scattered places, by plain loads or by gathers. Which is quicker depends on the CPU and its
// microcode.
#if defined(PSXWORLD_SIMD_FETCH) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_FETCH
#undef PSXWORLD_SIMD_FETCH
#else
#define PSXWORLD_SIMD_FETCH
#endif

#include <algorithm>
#include <chrono>

#include <psxworld/gpu/simd/lanes-inl.hpp>
#include <psxworld/gpu/vram.hpp>

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

/// Byte offsets into VRAM for a vector of pixels: first those of each segment's left half, then of the right halves.
struct alignas(64) TexelOffsets {
    std::array<std::int32_t, kPixelLanes> of;

    HWY_INLINE void set(Pixels byte, Pixels row) {
        const PixelLanes d;
        const Ints scales = ints(1 | 2 * Vram::kPitch << 16);
        hn::Store(dot_halves(hn::BitCast(IntLanes(), hn::InterleaveLower(d, byte, row)), scales), IntLanes(), &of[0]);
        hn::Store(dot_halves(hn::BitCast(IntLanes(), hn::InterleaveUpper(d, byte, row)), scales), IntLanes(),
                  &of[kIntLanes]);
    }

    std::uint32_t of_lane(int lane) const { return of[lane / 8 * 4 + lane % 4 + (lane & 4) / 4 * kIntLanes]; }
};

/// Keeps the compiler from gathering scalar results into a vector, lane by lane, which is slower than storing them.
HWY_INLINE void store_singly(std::uint16_t value, std::uint16_t* to) {
    *static_cast<volatile std::uint16_t*>(to) = value;
}

/// The 16 bits at each offset.
HWY_INLINE void fetch_by_loads(const std::uint8_t* vram, const TexelOffsets& offsets, std::uint16_t* to) {
#pragma GCC unroll 32
    for (int lane = 0; lane < kPixelLanes; ++lane) {
        std::uint16_t bits = 0;
        std::memcpy(&bits, vram + offsets.of_lane(lane), sizeof bits);
        store_singly(bits, to + lane);
    }
}

/// The colour of the byte at each offset.
HWY_INLINE void fetch_through_palette(const std::uint8_t* vram, const TexelOffsets& offsets,
                                      const std::uint16_t* palette, std::uint16_t* to) {
#pragma GCC unroll 32
    for (int lane = 0; lane < kPixelLanes; ++lane) {
        store_singly(palette[vram[offsets.of_lane(lane)]], to + lane);
    }
}

inline constexpr bool kHasGathers = HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3;

/// As fetch_by_loads.
HWY_INLINE void fetch_by_gathers(const std::uint8_t* vram, const TexelOffsets& offsets, std::uint16_t* to) {
    alignas(16) static constexpr auto kLowHalves =
        table_of<std::uint8_t, 16>([](int byte) { return byte % 8 / 2 * 4 + byte % 2; });
    const IntLanes d;
    const hn::Repartition<std::uint64_t, IntLanes> halves;
    const auto* base = reinterpret_cast<const std::int32_t*>(vram);
    const auto order = hn::LoadDup128(ByteLanes(), kLowHalves.data());
    const auto left = hn::TableLookupBytes(hn::GatherOffset(d, base, hn::Load(d, &offsets.of[0])), order);
    const auto right = hn::TableLookupBytes(hn::GatherOffset(d, base, hn::Load(d, &offsets.of[kIntLanes])), order);
    hn::Store(
        hn::BitCast(PixelLanes(), hn::InterleaveLower(halves, hn::BitCast(halves, left), hn::BitCast(halves, right))),
        PixelLanes(), to);
}

template <bool Gather>
HWY_NOINLINE std::chrono::nanoseconds time_fetch() {
    alignas(64) static constexpr std::array<std::uint8_t, 4096> kMemory{};
    const TexelOffsets offsets{table_of<std::int32_t, kPixelLanes>([](int lane) { return lane * 122; })};
    alignas(64) std::array<std::uint16_t, kPixelLanes> texels{};
    const std::uint8_t* memory = kMemory.data();
    const auto start = std::chrono::steady_clock::now();
    for (int repeat = 0; repeat < 64; ++repeat) {
        asm volatile("" : "+r"(memory) : "r"(&offsets), "r"(&texels) : "memory");  // Nothing may be worked out early.
        (Gather ? fetch_by_gathers : fetch_by_loads)(memory, offsets, texels.data());
    }
    return std::chrono::steady_clock::now() - start;
}

/// Takes about a tenth of a millisecond.
inline bool measure_gathers_quicker() {
    auto loads = std::chrono::nanoseconds::max();
    auto gathers = loads;
    for (int round = 0; round < 24; ++round) {
        loads = std::min(loads, time_fetch<false>());
        gathers = std::min(gathers, time_fetch<true>());
    }
    return gathers < loads;
}

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
