// The vector types, and the few operations that Highway lacks. Nothing else in the rasterizer names an instruction set.
// Never default-construct a struct or array of vectors: for NEON, GCC 12 cannot compile that.
#if defined(PSXWORLD_SIMD_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_LANES
#undef PSXWORLD_SIMD_LANES
#else
#define PSXWORLD_SIMD_LANES
#endif

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <hwy/highway.h>

// GCC 12 can lose track of the stores in a loop that it has optimized. It then takes the function for one with no
// effect, and drops the call, unless the callers are kept from looking inside.
#if HWY_COMPILER_GCC_ACTUAL
#define PSXWORLD_NOINLINE __attribute__((noipa))
#else
#define PSXWORLD_NOINLINE HWY_NOINLINE
#endif

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using PixelLanes = hn::ScalableTag<std::uint16_t>;
using SignedLanes = hn::RebindToSigned<PixelLanes>;
using ByteLanes = hn::Repartition<std::uint8_t, PixelLanes>;
using IntLanes = hn::Repartition<std::int32_t, PixelLanes>;
using Pixels = hn::Vec<PixelLanes>;
using Ints = hn::Vec<IntLanes>;

inline constexpr int kPixelLanes = static_cast<int>(hn::MaxLanes(PixelLanes()));
inline constexpr int kIntLanes = kPixelLanes / 2;
/// A chunk is the pixels that fit 64 bits.
inline constexpr int kChunkWidth = 4;
inline constexpr int kChunksPerVector = kPixelLanes / kChunkWidth;

/// A constant whose entries are a function of their index.
template <class T, std::size_t Count, class Function>
consteval std::array<T, Count> table_of(Function entry) {
    std::array<T, Count> table{};
    for (std::size_t index = 0; index < Count; ++index) {
        table[index] = static_cast<T>(entry(static_cast<int>(index)));
    }
    return table;
}

template <class T>
alignas(64) inline constexpr auto kCounting = table_of<T, 64>([](int index) { return index; });

template <class D>
HWY_INLINE hn::Vec<D> lane_numbers(D d) {
    return hn::Load(d, kCounting<hn::TFromD<D>>.data());
}

template <class D>
HWY_INLINE hn::Vec<D> all(D d, std::uint32_t value) {
    return hn::Set(d, static_cast<hn::TFromD<D>>(value));
}
HWY_INLINE Pixels pixels(std::uint32_t value) { return all(PixelLanes(), value); }
HWY_INLINE Ints ints(std::int32_t value) { return hn::Set(IntLanes(), value); }

/// Fills all lanes from a "pair", a word whose halves are equal. A 32-bit broadcast is only a load; a 16-bit one is a
/// shuffle too.
HWY_INLINE Pixels from_pair(std::int32_t pair) { return hn::BitCast(PixelLanes(), ints(pair)); }

HWY_INLINE Pixels from_four(std::uint64_t four) {
    return hn::BitCast(PixelLanes(), hn::Set(hn::Repartition<std::uint64_t, PixelLanes>(), four));
}

/// For each byte of `indices`, that byte of `table` within the same 128 bits. An index is below 16.
template <class Table, class Indices>
HWY_INLINE auto pick_bytes(Table table, Indices indices) {
#if HWY_TARGET == HWY_WASM
    // Highway 1.0 does not use this instruction, and moves the bytes one by one.
    return Indices{wasm_i8x16_swizzle(table.raw, indices.raw)};
#else
    return hn::TableLookupBytes(table, indices);
#endif
}

HWY_INLINE Ints pairs_of(Ints values) {
    alignas(64) static constexpr auto kLowTwice = table_of<std::uint8_t, 64>([](int byte) { return byte & 13; });
    return hn::BitCast(IntLanes(), pick_bytes(values, hn::Load(ByteLanes(), kLowTwice.data())));
}

/// Shifts right by 8. With AVX-512 every shift and multiplication needs the same port, and a shuffle uses the other.
HWY_INLINE Pixels high_bytes(Pixels values) {
#if HWY_TARGET == HWY_AVX3
    alignas(64) static constexpr auto kHigh =
        table_of<std::uint16_t, kPixelLanes>([](int lane) { return 0x8000 | (lane % 8 * 2 + 1); });
    return hn::TableLookupBytesOr0(values, hn::Load(PixelLanes(), kHigh.data()));
#else
    return hn::ShiftRight<8>(values);
#endif
}

template <int Bits>
HWY_INLINE Pixels shift_right_signed(Pixels value) {
    return hn::BitCast(PixelLanes(), hn::ShiftRight<Bits>(hn::BitCast(SignedLanes(), value)));
}

/// Adds one to the lanes of `value` in which `a` is above `b`. Those are below 0x8000.
HWY_INLINE Pixels add_one_where_above(Pixels value, Pixels a, Pixels b) {
    const auto above = hn::RebindMask(PixelLanes(), hn::BitCast(SignedLanes(), a) > hn::BitCast(SignedLanes(), b));
#if HWY_TARGET == HWY_AVX3
    return Pixels{_mm512_mask_add_epi16(value.raw, above.raw, value.raw, pixels(1).raw)};
#else
    return value - hn::VecFromMask(PixelLanes(), above);
#endif
}

/// The lanes below `count`, which is 0 to 1024.
template <class D>
HWY_INLINE hn::Mask<D> first_lanes(D d, int count) {
    const hn::RebindToSigned<D> as_signed;
    return hn::RebindMask(d, lane_numbers(as_signed) < all(as_signed, count));
}

/// A store fetches its cache line only when its turn comes, one miss after another. Loops that write VRAM without
/// reading it ask for their lines with this, which overlaps the misses.
HWY_INLINE void prepare_to_store(const std::uint16_t* to) { __builtin_prefetch(to); }

/// Stores the chosen lanes. It may also rewrite the other lanes' memory with the values that are already there.
template <class D>
HWY_INLINE void store_where(D d, hn::Mask<D> mask, hn::Vec<D> value, std::uint16_t* to) {
#if HWY_TARGET == HWY_AVX3
    prepare_to_store(to + hn::MaxLanes(d) - 1);
    hn::BlendedStore(value, mask, d, to);
#else
    hn::StoreU(hn::IfThenElse(mask, value, hn::LoadU(d, to)), d, to);
#endif
}

/// The same for the lanes in which `key` is not zero.
template <class D>
HWY_INLINE void store_unless_zero(D d, hn::Vec<D> key, hn::Vec<D> value, std::uint16_t* to) {
#if HWY_TARGET == HWY_AVX3
    store_where(d, key != hn::Zero(d), value, to);
#else
    hn::StoreU(hn::IfThenElse(key == hn::Zero(d), hn::LoadU(d, to), value), d, to);
#endif
}

/// An aligned store of lanes that will soon be read one by one. Some CPUs make a load from the upper half of a 512-bit
/// store wait until that has reached the cache.
template <class D>
HWY_INLINE void store_lanes(hn::Vec<D> value, D d, hn::TFromD<D>* to) {
    if constexpr (sizeof value == 64) {
        const hn::Half<D> half;
        hn::Store(hn::LowerHalf(half, value), half, to);
        hn::Store(hn::UpperHalf(half, value), half, to + hn::MaxLanes(half));
    } else {
        hn::Store(value, d, to);
    }
}

/// Stores the lanes of `covered` in which `key` is not zero. Where `key` is zero, `value` must be too.
template <class D>
HWY_INLINE void store_visible(D d, hn::Mask<D> covered, hn::Vec<D> key, hn::Vec<D> value, std::uint16_t* to) {
#if HWY_TARGET == HWY_AVX3
    prepare_to_store(to + hn::MaxLanes(d) - 1);
    if constexpr (hn::MaxLanes(D()) == 32) {
        _mm512_mask_storeu_epi16(to, _mm512_mask_test_epi16_mask(covered.raw, key.raw, key.raw), value.raw);
    } else {
        _mm256_mask_storeu_epi16(to, _mm256_mask_test_epi16_mask(covered.raw, key.raw, key.raw), value.raw);
    }
#else
    const auto kept = hn::IfThenElseZero(hn::IfThenElseZero(covered, key) == hn::Zero(d), hn::LoadU(d, to));
    hn::StoreU(kept | hn::IfThenElseZero(covered, value), d, to);
#endif
}

/// Loads each chunk of the vector from an offset of its own.
template <class D>
HWY_INLINE hn::Vec<D> load_chunks(D d, const std::uint16_t* base, const std::uint32_t* offsets) {
    if constexpr (hn::MaxLanes(D()) == kChunkWidth) {
        return hn::LoadU(d, base + offsets[0]);
#if HWY_ARCH_X86
    } else if constexpr (hn::MaxLanes(D()) == 2 * kChunkWidth) {
        const __m128 low = _mm_castsi128_ps(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(base + offsets[0])));
        return {_mm_castps_si128(_mm_loadh_pi(low, reinterpret_cast<const __m64*>(base + offsets[1])))};
    } else if constexpr (hn::MaxLanes(D()) == 4 * kChunkWidth) {
        // A broadcast is only a load, and blending leaves the shuffle unit free.
        const hn::Repartition<std::uint64_t, D> chunks;
        const auto everywhere = [&](int chunk) HWY_ATTR {
            std::uint64_t four = 0;
            std::memcpy(&four, base + offsets[chunk], sizeof four);
            return hn::Set(chunks, four);
        };
        return hn::BitCast(d, hn::ConcatUpperLower(chunks, hn::OddEven(everywhere(3), everywhere(2)),
                                                   hn::OddEven(everywhere(1), everywhere(0))));
#endif
    } else {
        const hn::Half<D> half;
        return hn::Combine(d, load_chunks(half, base, offsets + hn::MaxLanes(half) / kChunkWidth),
                           load_chunks(half, base, offsets));
    }
}

using GroupLanes = hn::Full128<std::uint16_t>;

/// Puts a vector together from groups of 8 lanes. `group` is given the number of each one's first lane.
template <class D, class Function>
HWY_INLINE hn::Vec<D> join_groups(D d, Function group, std::size_t first = 0) {
    if constexpr (hn::MaxLanes(D()) == 8) {
        return group(first);
    } else {
        const hn::Half<D> half;
        return hn::Combine(d, join_groups(half, group, first + hn::MaxLanes(half)), join_groups(half, group, first));
    }
}

/// A vector of `lane(0)`, `lane(1)` and so on. Storing those and loading the vector would stall.
template <class Function>
HWY_INLINE Pixels join_lanes(Function lane) {
    return join_groups(PixelLanes(), [&](std::size_t first) HWY_ATTR {
        auto group = hn::Zero(GroupLanes());
#pragma GCC unroll 8
        for (std::size_t index = 0; index < 8; ++index) {
            group = hn::InsertLane(group, index, lane(first + index));
        }
        return group;
    });
}

/// Stores the chunks from the last to the first, so that where two overlap the earlier chunk wins.
template <class D>
HWY_INLINE void store_chunks(D d, hn::Vec<D> value, std::uint16_t* base, const std::uint32_t* offsets) {
    if constexpr (hn::MaxLanes(D()) == kChunkWidth) {
        hn::StoreU(value, d, base + offsets[0]);
#if HWY_ARCH_X86
    } else if constexpr (hn::MaxLanes(D()) == 2 * kChunkWidth) {
        _mm_storeh_pi(reinterpret_cast<__m64*>(base + offsets[1]), _mm_castsi128_ps(value.raw));
        _mm_storel_epi64(reinterpret_cast<__m128i*>(base + offsets[0]), value.raw);
#endif
    } else {
        const hn::Half<D> half;
        store_chunks(half, hn::UpperHalf(half, value), base, offsets + hn::MaxLanes(half) / kChunkWidth);
        store_chunks(half, hn::LowerHalf(half, value), base, offsets);
    }
}

/// What pick_bytes() needs to pick the 16 bits that begin at these bytes, which are counted modulo 16.
HWY_INLINE Pixels byte_pairs(Pixels bytes) { return (bytes * pixels(0x0101) + pixels(0x0100)) & pixels(0x0F0F); }

/// Of each lane's two bytes, unsigned in `a` and signed in `b`: low * low + high * high. The sum must fit.
HWY_INLINE Pixels dot_bytes(Pixels a, Pixels b) {
#if HWY_TARGET == HWY_AVX3
    return Pixels{_mm512_maddubs_epi16(a.raw, b.raw)};
#elif HWY_TARGET == HWY_AVX2
    return Pixels{_mm256_maddubs_epi16(a.raw, b.raw)};
#elif HWY_TARGET == HWY_SSE4
    return Pixels{_mm_maddubs_epi16(a.raw, b.raw)};
#else
    return (a & pixels(255)) * shift_right_signed<8>(hn::ShiftLeft<8>(b)) +
           hn::ShiftRight<8>(a) * shift_right_signed<8>(b);
#endif
}

/// Multiplies the high bytes of each lane. In `b` that byte is below 128, and the low byte is zero.
HWY_INLINE Pixels multiply_high_bytes(Pixels a, Pixels b) {
#if HWY_ARCH_X86
    return dot_bytes(a, b);
#else
    return hn::ShiftRight<8>(a) * hn::ShiftRight<8>(b);
#endif
}

/// Of each 32-bit lane's two signed halves: low * low + high * high.
HWY_INLINE Ints dot_halves(Ints a, Ints b) {
#if HWY_TARGET == HWY_AVX3
    return Ints{_mm512_madd_epi16(a.raw, b.raw)};
#elif HWY_TARGET == HWY_AVX2
    return Ints{_mm256_madd_epi16(a.raw, b.raw)};
#elif HWY_TARGET == HWY_SSE4
    return Ints{_mm_madd_epi16(a.raw, b.raw)};
#elif HWY_TARGET == HWY_WASM
    return Ints{wasm_i32x4_dot_i16x8(a.raw, b.raw)};
#else
    return hn::ShiftRight<16>(hn::ShiftLeft<16>(a)) * hn::ShiftRight<16>(hn::ShiftLeft<16>(b)) +
           hn::ShiftRight<16>(a) * hn::ShiftRight<16>(b);
#endif
}

using DoubleLanes = hn::Repartition<double, PixelLanes>;
using Doubles = hn::Vec<DoubleLanes>;

#if HWY_TARGET == HWY_WASM
// For WebAssembly, Highway 1.0 converts doubles but has no arithmetic on them.
HWY_INLINE Doubles doubles(double value) { return {wasm_f64x2_splat(value)}; }
HWY_INLINE Doubles operator*(Doubles a, Doubles b) { return {wasm_f64x2_mul(a.raw, b.raw)}; }
HWY_INLINE Doubles operator/(Doubles a, Doubles b) { return {wasm_f64x2_div(a.raw, b.raw)}; }
#else
HWY_INLINE Doubles doubles(double value) { return hn::Set(DoubleLanes(), value); }
#endif

/// Bit n is lane n.
template <class D>
HWY_INLINE std::uint64_t bits_of(D d, hn::Mask<D> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(d, mask, bytes.data());
    std::uint64_t bits = 0;
    std::memcpy(&bits, bytes.data(), (hn::MaxLanes(d) + 7) / 8);
    return bits;
}

/// Where the set bit is that has `earlier` set bits below it; or 0 if a byte has no such bit.
constexpr int place_of_bit(unsigned bits, int earlier) {
    for (; earlier > 0; --earlier) {
        bits &= bits - 1;
    }
    return std::countr_zero(bits) & 7;
}

/// Writes a whole vector that begins with the chosen lanes, and returns how many those are.
HWY_INLINE int pack_lanes(Ints values, hn::Mask<IntLanes> chosen, std::int32_t* to) {
    const IntLanes d;
#if HWY_TARGET == HWY_AVX2
    // Highway's own table is not static, and GCC copies it to the stack on every call.
    static constexpr auto kOrder =
        table_of<std::uint8_t, 256 * 8>([](int entry) { return place_of_bit(entry / 8, entry % 8); });
    const auto bits = static_cast<unsigned>(_mm256_movemask_ps(_mm256_castsi256_ps(chosen.raw)));
    const Ints order = hn::PromoteTo(d, hn::LoadU(hn::Rebind<std::uint8_t, IntLanes>(), &kOrder[bits * 8]));
    hn::StoreU(hn::TableLookupLanes(values, hn::IndicesFromVec(d, order)), d, to);
    return static_cast<int>(hwy::PopCount(bits));
#elif HWY_TARGET == HWY_WASM
    static constexpr auto kOrder = table_of<std::uint8_t, 16 * 16>(
        [](int entry) { return place_of_bit(entry / 16, entry / 4 % 4) % 4 * 4 + entry % 4; });
    const unsigned bits = wasm_i32x4_bitmask(chosen.raw);
    hn::StoreU(hn::BitCast(d, pick_bytes(values, hn::LoadU(ByteLanes(), &kOrder[bits * 16]))), d, to);
    return std::popcount(bits);
#else
    hn::StoreU(hn::Compress(values, chosen), d, to);
    return static_cast<int>(hn::CountTrue(d, chosen));
#endif
}

/// Sixteen colors, held in registers.
template <class D>
class SmallPalette {
public:
#if HWY_TARGET == HWY_AVX3
    HWY_INLINE explicit SmallPalette(const std::uint16_t* colors)
        : colors_(hn::LoadU(hn::Full256<std::uint16_t>(), colors)) {}

    HWY_INLINE hn::Vec<D> operator[](hn::Vec<D> index) const {
        if constexpr (hn::MaxLanes(D()) == 32) {
            return {_mm512_permutexvar_epi16(index.raw, _mm512_castsi256_si512(colors_.raw))};
        } else {
            return {_mm256_permutexvar_epi16(index.raw, colors_.raw)};
        }
    }

private:
    hn::Vec256<std::uint16_t> colors_;
#else
    HWY_INLINE explicit SmallPalette(const std::uint16_t* colors) {
        alignas(16) static constexpr auto kLowThenHigh =
            table_of<std::uint8_t, 16>([](int byte) { return byte % 8 * 2 + byte / 8; });
        const D d;
        const hn::Repartition<std::uint64_t, D> halves;
        const auto order = hn::LoadDup128(hn::Repartition<std::uint8_t, D>(), kLowThenHigh.data());
        const auto first = hn::BitCast(halves, pick_bytes(hn::LoadDup128(d, colors), order));
        const auto second = hn::BitCast(halves, pick_bytes(hn::LoadDup128(d, colors + 8), order));
        low_ = hn::BitCast(d, hn::InterleaveLower(halves, first, second));
        high_ = hn::BitCast(d, hn::InterleaveUpper(halves, first, second)) ^ pick_bytes(low_, hn::Zero(d));
    }

    /// An index's high byte, which is zero, looks up the first low byte. That is in high_ too, and so cancels.
    HWY_INLINE hn::Vec<D> operator[](hn::Vec<D> index) const {
        return hn::ShiftLeft<8>(pick_bytes(high_, index)) ^ pick_bytes(low_, index);
    }

private:
    hn::Vec<D> low_, high_;
#endif
};

/// Whether look_up_256 is quicker than a load for each pixel.
inline constexpr bool kHasWidePermute = HWY_TARGET == HWY_AVX3;

/// Colors by the low byte of each lane.
HWY_INLINE Pixels look_up_256(const std::uint16_t* colors, Pixels index) {
    const PixelLanes d;
#if HWY_TARGET == HWY_AVX3
    std::array<Pixels, 4> quarters;
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
        const std::uint16_t* first = colors + 64 * quarter;
        quarters[quarter] = {
            _mm512_permutex2var_epi16(hn::LoadU(d, first).raw, index.raw, hn::LoadU(d, first + 32).raw)};
    }
    const auto odd = hn::TestBit(index, pixels(64));
    return hn::IfThenElse(hn::TestBit(index, pixels(128)), hn::IfThenElse(odd, quarters[3], quarters[2]),
                          hn::IfThenElse(odd, quarters[1], quarters[0]));
#else
    alignas(64) std::array<std::uint16_t, kPixelLanes> lanes;
    hn::Store(index, d, lanes.data());
    return join_lanes([&](std::size_t lane) { return colors[lanes[lane] & 255]; });
#endif
}

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
