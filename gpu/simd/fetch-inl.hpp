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
#include <utility>

#include "gpu/simd/lanes-inl.hpp"
#include "gpu/simd/raster_state.hpp"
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

/// Where in VRAM a vector of texels are, in bytes. They are in the order that interleaving leaves: the first four lanes
/// of every eight, and then the others.
struct alignas(64) TexelOffsets : std::array<std::uint32_t, kPixelLanes> {
    /// Of an even lane and the next. One load for both leaves the load units free for texels.
    HWY_INLINE std::pair<std::size_t, std::size_t> two_at(int lane) const {
        std::uint64_t both = 0;
        std::memcpy(&both, data() + lane / 8 * 4 + lane % 4 + lane / 4 % 2 * kIntLanes, sizeof both);
        asm("" : "+r"(both));
        std::size_t first = both & 0xFFFFFFFF;
        asm("" : "+r"(first), "+r"(both));  // In this order no register has to be copied.
        return {first, both >> 32};
    }
};

/// The 16 bits at each offset.
HWY_INLINE void fetch_by_loads(const std::uint8_t* vram, const TexelOffsets& offsets, std::uint16_t* to) {
#pragma GCC unroll 16
    for (int lane = 0; lane < kPixelLanes; lane += 2) {
        const auto [first, second] = offsets.two_at(lane);
        store_both(vram + first, vram + second, to + lane);
    }
}

/// The color of the byte at each offset.
HWY_INLINE void fetch_through_palette(const std::uint8_t* vram, const TexelOffsets& offsets,
                                      const std::uint16_t* palette, std::uint16_t* to) {
#pragma GCC unroll 16
    for (int lane = 0; lane < kPixelLanes; lane += 2) {
        const auto [first, second] = offsets.two_at(lane);
        store_both(palette + vram[first], palette + vram[second], to + lane);
    }
}

inline constexpr bool kHasGathers = HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3;

/// The 32 bits at each offset. Only for use if kHasGathers.
HWY_INLINE Ints gather_words(const std::uint8_t* vram, Ints offsets) {
    return hn::GatherOffset(IntLanes(), reinterpret_cast<const std::int32_t*>(vram), offsets);
}

/// The 16 bits at each offset. The even lanes are gathered apart from the odd ones, so that no lane has to move.
HWY_INLINE Pixels gather_halves(const std::uint8_t* vram, Ints even_offsets, Ints odd_offsets) {
    return hn::OddEven(hn::BitCast(PixelLanes(), gather_words(vram - 2, odd_offsets)),
                       hn::BitCast(PixelLanes(), gather_words(vram, even_offsets)));
}

/// The colors of the low bytes of `indices`. Only for use if kHasGathers.
HWY_INLINE Pixels gather_colors(const std::uint16_t* palette, Pixels indices) {
    const Ints doubled = hn::BitCast(IntLanes(), hn::ShiftLeft<1>(indices & pixels(255)));
    return gather_halves(reinterpret_cast<const std::uint8_t*>(palette), doubled & ints(0xFFFF),
                         hn::ShiftRight<16>(doubled));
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

/// The whole parts of an 8.8 u and v, as the low and the high byte.
HWY_INLINE Pixels coordinates_of(Pixels u, Pixels v) { return hn::OrAnd(high_bytes(u), v, pixels(0xFF00)); }

/// Fetches the colors of a list of vectors of texels. The list has these members:
///     size(), kOneTriangle
///     triangle(index)      whose page and palette the vector uses
///     coordinates(index)   from coordinates_of(). Lanes that are not drawn may hold anything
///     texels(index)        where the colors go
/// Loads and gathers leave the vector units idle, so the arithmetic that comes before them shares their loop.
class TexelFetcher {
public:
    static constexpr std::size_t kLongestList = 128;

    TexelFetcher(const Vram& vram, const RasterState& raster, const TriangleBatch& batch, bool gather)
        : vram_(reinterpret_cast<const std::uint8_t*>(vram.row(0).data())),
          raster_(raster),
          batch_(batch),
          gather_(gather) {}

    template <Source Depth, class List>
    HWY_INLINE void fetch(const List& list) {
        if (list.size() == 0) {
            return;
        }
        if constexpr (kHasGathers) {
            if (gather_) {
                gather<Depth>(list);
                return;
            }
        }
        load<Depth>(list);
    }

private:
    /// Whether colors come from a load for each texel, and not from registers.
    template <Source Depth>
    static constexpr bool kLoadsColors = Depth == k8BitTexels && !kHasWidePermute;

    static constexpr std::size_t kColorLag = 3;

    /// The texture window, as the bits of the coordinates that it keeps and the bits that it sets.
    struct Window {
        Pixels keep, set;

        static HWY_INLINE Window of(TextureWindow window) {
            return {pixels(~(window.mask_u() | window.mask_v() << 8)), pixels(window.u(0) | window.v(0) << 8)};
        }
    };

    /// Each texel's row of VRAM, and its byte in that row.
    struct Places {
        Pixels byte, row;
    };

    template <Source Depth>
    static HWY_INLINE Places places_of(Pixels coordinates, const Window& window, const TriangleBatch& batch,
                                       std::size_t triangle) {
        const Pixels uv = hn::OrAnd(window.set, coordinates, window.keep);
        const Pixels u = uv & pixels(255);
        const Pixels page = from_pair(batch.page_byte[triangle]);
        const Pixels byte = Depth == k4BitTexels
                                ? page + hn::ShiftRight<1>(u)
                                : (page + (Depth == k8BitTexels ? u : u + u)) & pixels(2 * kVramWidth - 1);
        return {byte, high_bytes(uv) + from_pair(batch.page_row[triangle])};
    }

    /// From bytes in the even lanes and rows in the odd ones.
    static HWY_INLINE Ints offsets_of(Pixels places) {
        return dot_halves(hn::BitCast(IntLanes(), places), ints(1 | 2 * Vram::kPitch << 16));
    }

    template <Source Depth, class List>
    PSXWORLD_NOINLINE void gather(const List& given) {
        const List list = given;
        const PixelLanes d;
        const TriangleBatch& batch = batch_;
        const std::uint8_t* const vram = vram_;
        const Window window = Window::of(raster_.window);
        const TexelColors<Depth> first(batch.palette[list.triangle(0)]);
        for (std::size_t index = 0; index < list.size(); ++index) {
            const std::size_t triangle = list.triangle(index);
            const Pixels uv = list.coordinates(index);
            const auto [byte, row] = places_of<Depth>(uv, window, batch, triangle);
            const Pixels even = hn::OddEven(hn::BitCast(d, hn::ShiftLeft<16>(hn::BitCast(IntLanes(), row))), byte);
            const Pixels odd = hn::OddEven(row, hn::BitCast(d, hn::ShiftRight<16>(hn::BitCast(IntLanes(), byte))));
            Pixels texels = gather_halves(vram, offsets_of(even), offsets_of(odd));
            if constexpr (!kLoadsColors<Depth>) {
                texels = (List::kOneTriangle ? first : TexelColors<Depth>(batch.palette[triangle])).of(texels, uv);
            }
            hn::Store(texels, d, list.texels(index));
        }
        if constexpr (kLoadsColors<Depth>) {
            // In a loop of its own, since a gather that waits for another gather leaves too little to overlap.
            for (std::size_t index = 0; index < list.size(); ++index) {
                std::uint16_t* const texels = list.texels(index);
                hn::Store(gather_colors(batch.palette[list.triangle(index)], hn::Load(d, texels)), d, texels);
            }
        }
    }

    template <Source Depth, class List>
    HWY_INLINE void locate(const List& list, std::size_t index, const Window& window, const TriangleBatch& batch) {
        const PixelLanes d;
        const Pixels uv = list.coordinates(index);
        if constexpr (Depth == k4BitTexels) {
            hn::Store(uv, d, &columns_[index * kPixelLanes]);
        }
        const auto [byte, row] = places_of<Depth>(uv, window, batch, list.triangle(index));
        const hn::RebindToUnsigned<IntLanes> words;
        std::uint32_t* const to = offsets_[index % offsets_.size()].data();
        hn::Store(hn::BitCast(words, offsets_of(hn::InterleaveLower(d, byte, row))), words, to);
        hn::Store(hn::BitCast(words, offsets_of(hn::InterleaveUpper(d, byte, row))), words, to + kIntLanes);
    }

    /// Each vector is located one turn before it is read, and colored kColorLag turns after, so that no load waits for
    /// a store.
    template <Source Depth, class List>
    PSXWORLD_NOINLINE void load(const List& given) {
        const PixelLanes d;
        const List list = given;
        const TriangleBatch& batch = batch_;
        const std::uint8_t* const vram = vram_;
        const Window window = Window::of(raster_.window);
        constexpr bool kColors = Depth != k15BitTexels && !kLoadsColors<Depth>;
        const TexelColors<Depth> first(batch.palette[list.triangle(0)]);
        const auto color = [&](std::size_t index) HWY_ATTR {
            const auto colors = List::kOneTriangle ? first : TexelColors<Depth>(batch.palette[list.triangle(index)]);
            std::uint16_t* const texels = list.texels(index);
            hn::Store(colors.of(hn::Load(d, texels), hn::Load(d, &columns_[index * kPixelLanes])), d, texels);
        };
        locate<Depth>(list, 0, window, batch);
        for (std::size_t index = 0; index < list.size(); ++index) {
            if (index + 1 < list.size()) {
                locate<Depth>(list, index + 1, window, batch);
            }
            const TexelOffsets& offsets = offsets_[index % offsets_.size()];
            if constexpr (kLoadsColors<Depth>) {
                fetch_through_palette(vram, offsets, batch.palette[list.triangle(index)], list.texels(index));
            } else {
                fetch_by_loads(vram, offsets, list.texels(index));
            }
            if (kColors && index >= kColorLag) {
                color(index - kColorLag);
            }
        }
        if constexpr (kColors) {
            for (std::size_t index = list.size() - std::min(list.size(), kColorLag); index < list.size(); ++index) {
                color(index);
            }
        }
    }

    const std::uint8_t* vram_;
    const RasterState& raster_;
    const TriangleBatch& batch_;
    bool gather_;
    std::array<TexelOffsets, 2> offsets_{};
    alignas(64) std::array<std::uint16_t, kLongestList * kPixelLanes> columns_{};
};

template <bool Gather>
PSXWORLD_NOINLINE std::chrono::nanoseconds time_fetch() {
    alignas(64) static constexpr std::array<std::uint8_t, 4096> kMemory{};
    TexelOffsets offsets{table_of<std::uint32_t, kPixelLanes>([](int lane) { return 2 + lane * 122; })};
    alignas(64) std::array<std::uint16_t, kPixelLanes> texels{};
    const std::uint8_t* memory = kMemory.data();
    const auto start = std::chrono::steady_clock::now();
    for (int repeat = 0; repeat < 64; ++repeat) {
        asm volatile("" : "+r"(memory) : "r"(&offsets), "r"(&texels) : "memory");  // Nothing may be worked out early.
        if constexpr (Gather && kHasGathers) {
            const hn::RebindToUnsigned<IntLanes> words;
            hn::Store(gather_halves(memory, hn::BitCast(IntLanes(), hn::Load(words, offsets.data())),
                                    hn::BitCast(IntLanes(), hn::Load(words, offsets.data() + kIntLanes))),
                      PixelLanes(), texels.data());
        } else {
            fetch_by_loads(memory, offsets, texels.data());
        }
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
