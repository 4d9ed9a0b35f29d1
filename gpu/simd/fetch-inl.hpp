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

#include "gpu/simd/lanes-inl.hpp"
#include "gpu/simd/triangle_batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

/// Joins the 16 bits at two addresses. The second is read with the two bytes before it, so that x86 needs only two
/// loads.
HWY_INLINE void store_both(const void* first, const void* second, std::uint16_t* to) {
    std::uint32_t both = 0;
    std::memcpy(&both, static_cast<const std::uint8_t*>(second) - 2, 4);
    asm("" : "+r"(both));  // These keep the compiler from moving the lanes into a vector one by one, which is slower.
    std::memcpy(&both, first, 2);
    asm("" : "+r"(both));
    std::memcpy(to, &both, 4);
}

// Each fetches a vector's worth. Offsets are in bytes.

/// The 16 bits at each offset.
HWY_INLINE void fetch_by_loads(const std::uint8_t* vram, const std::int32_t* offsets, std::uint16_t* to) {
#pragma GCC unroll 16
    for (int lane = 0; lane < kPixelLanes; lane += 2) {
        store_both(vram + offsets[lane], vram + offsets[lane + 1], to + lane);
    }
}

/// The color of the byte at each offset.
HWY_INLINE void fetch_through_palette(const std::uint8_t* vram, const std::int32_t* offsets,
                                      const std::uint16_t* palette, std::uint16_t* to) {
#pragma GCC unroll 16
    for (int lane = 0; lane < kPixelLanes; lane += 2) {
        store_both(palette + vram[offsets[lane]], palette + vram[offsets[lane + 1]], to + lane);
    }
}

inline constexpr bool kHasGathers = HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3;

/// The 32 bits at each offset. Only for use if kHasGathers.
HWY_INLINE Ints gather_words(const std::uint8_t* vram, Ints offsets) {
    return hn::GatherOffset(IntLanes(), reinterpret_cast<const std::int32_t*>(vram), offsets);
}

/// The colors of the low bytes of `indices`. Only for use if kHasGathers.
HWY_INLINE Pixels gather_colors(const std::uint16_t* palette, Pixels indices) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(palette);
    const Ints doubled = hn::BitCast(IntLanes(), hn::ShiftLeft<1>(indices & pixels(255)));
    return hn::OddEven(hn::BitCast(PixelLanes(), gather_words(bytes - 2, hn::ShiftRight<16>(doubled))),
                       hn::BitCast(PixelLanes(), gather_words(bytes, doubled & ints(0xFFFF))));
}

/// As fetch_by_loads.
HWY_INLINE void fetch_by_gathers(const std::uint8_t* vram, const std::int32_t* offsets, std::uint16_t* to) {
    if constexpr (kHasGathers) {
        const IntLanes d;
        const Pixels lower = hn::BitCast(PixelLanes(), gather_words(vram, hn::Load(d, offsets)));
        const Pixels upper = hn::BitCast(PixelLanes(), gather_words(vram, hn::Load(d, offsets + kIntLanes)));
        hn::Store(hn::ConcatEven(PixelLanes(), upper, lower), PixelLanes(), to);
    }
}

/// Turns what was fetched into colors.
template <Source Depth>
class TexelColors;

template <>
class TexelColors<k4BitTexels> {
public:
    HWY_INLINE explicit TexelColors(const std::uint16_t* palette) : palette_(palette) {}

    /// The low bit of a column says which half of the byte is the texel.
    HWY_INLINE Pixels of(Pixels bits, Pixels columns) const {
        return palette_[hn::IfThenElse(hn::TestBit(columns, pixels(1)), hn::ShiftRight<4>(bits), bits) & pixels(15)];
    }

private:
    SmallPalette<PixelLanes> palette_;
};

template <>
class TexelColors<k8BitTexels> {
public:
    explicit TexelColors(const std::uint16_t* palette) : palette_(palette) {}

    HWY_INLINE Pixels of(Pixels bits, Pixels /*columns*/) const { return look_up_256(palette_, bits); }

private:
    const std::uint16_t* palette_;
};

template <>
class TexelColors<k15BitTexels> {
public:
    explicit TexelColors(const std::uint16_t* /*palette*/) {}

    static HWY_INLINE Pixels of(Pixels bits, Pixels /*columns*/) { return bits; }
};

/// Replaces a vector of what was fetched with its colors.
template <Source Depth>
HWY_INLINE void color_in_place(const TexelColors<Depth>& colors, std::uint16_t* texels, const std::uint16_t* columns) {
    const PixelLanes d;
    hn::Store(colors.of(hn::Load(d, texels), hn::Load(d, columns)), d, texels);
}

template <bool Gather>
HWY_NOINLINE std::chrono::nanoseconds time_fetch() {
    alignas(64) static constexpr std::array<std::uint8_t, 4096> kMemory{};
    alignas(64) auto offsets = table_of<std::int32_t, kPixelLanes>([](int lane) { return 2 + lane * 122; });
    alignas(64) std::array<std::uint16_t, kPixelLanes> texels{};
    const std::uint8_t* memory = kMemory.data();
    const auto start = std::chrono::steady_clock::now();
    for (int repeat = 0; repeat < 64; ++repeat) {
        asm volatile("" : "+r"(memory) : "r"(&offsets), "r"(&texels) : "memory");  // Nothing may be worked out early.
        (Gather ? fetch_by_gathers : fetch_by_loads)(memory, offsets.data(), texels.data());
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
