// The queue that most triangles go through. A segment is up to 8 pixels of one row, and a block is a vector of segments
// of one triangle. Blocks of many triangles wait together, so that each stage is one long loop with no branch that
// depends on a triangle's shape or mode: all texels are fetched, a texture depth at a time, and then all blocks are
// shaded in order.
#if defined(PSXWORLD_SIMD_SEGMENTS) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_SEGMENTS
#undef PSXWORLD_SIMD_SEGMENTS
#else
#define PSXWORLD_SIMD_SEGMENTS
#endif

#include <psxworld/gpu/simd/fetch-inl.hpp>
#include <psxworld/gpu/simd/pixels-inl.hpp>
#include <psxworld/gpu/simd/setup-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

class SegmentQueue {
public:
    SegmentQueue(Vram& vram, const Canvas& canvas, const TriangleBatch& batch, bool gather)
        : vram_(vram.row(0).data()), canvas_(canvas), batch_(batch), gather_(gather) {}

    HWY_INLINE void add_triangle(std::size_t triangle) {
        int end = blocks_ * kSegmentsPerVector;
        for (int row = batch_.first_row[triangle]; row < batch_.end_row[triangle]; row += kIntLanes) {
            end = add_spans(triangle, spans_of(batch_, triangle, canvas_, row), end);
        }
        close(triangle, end);
    }

    /// Pixels `left` up to `right` of one row.
    void add_run(std::size_t triangle, int y, int left, int right) {
        const Ints width = hn::IfThenElseZero(first_lanes(IntLanes(), 1), ints(right - left));
        close(triangle, add_spans(triangle, {ints(y), ints(left), width}, blocks_ * kSegmentsPerVector));
    }

    HWY_INLINE void flush() {
        if (blocks_ > 0) {
            draw_blocks();
        }
    }

private:
    static constexpr int kBlocks = 64;
    static constexpr int kSegments = kBlocks * kSegmentsPerVector;
    /// A segment is a word: x in the low half; y and then the width in the high half.
    static constexpr int kWidthShift = 11;
    /// Fills out a triangle's last block. It has no width, and lies in the gap between two rows.
    static constexpr int kEmptySegment = kVramWidth + 16;
    /// Modulating this texel gives the colour itself, so untextured triangles need no shading of their own.
    static constexpr int kNeutralTexel = 0xC210;

    /// Cuts every span into segments, a column of segments at a time. `end` is the number of segments queued.
    HWY_INLINE int add_spans(std::size_t triangle, const Spans& spans, int end) {
        Ints place = spans.left | hn::ShiftLeft<16>(spans.y);
        Ints width = spans.width;
        do {
            if (HWY_UNLIKELY(end > kSegments - 2 * kIntLanes)) {
                close(triangle, end);
                draw_blocks();
                end = 0;
            }
            for (int column = 0; column < 2; ++column) {
                const Ints segment = place | hn::ShiftLeft<16 + kWidthShift>(hn::Min(width, ints(kSegmentWidth)));
                end += pack_lanes(segment, width > ints(0), &segments_[end]);
                place += ints(kSegmentWidth);
                width -= ints(kSegmentWidth);
            }
        } while (!hn::AllFalse(IntLanes(), width > ints(0)));
        return end;
    }

    /// Gives the triangle the blocks that hold the new segments. Writing too many entries is quicker than counting.
    HWY_INLINE void close(std::size_t triangle, int end) {
        const int first = blocks_;
        const int source = batch_.source[triangle];
        const int listed = counts_[source];
        const hn::Full128<std::int32_t> four;
        hn::StoreU(hn::Set(four, kEmptySegment), four, &segments_[end]);
        blocks_ = static_cast<int>(static_cast<unsigned>(end + kSegmentsPerVector - 1) / kSegmentsPerVector);
        counts_[source] = listed + blocks_ - first;
        const ByteLanes d;
        for (int index = 0; index < kBlocks; index += 2 * kPixelLanes) {
            hn::StoreU(all(d, static_cast<std::uint32_t>(triangle)), d, &owners_[first + index]);
            hn::StoreU(all(d, first + index) + lane_numbers(d), d, &lists_[source][listed + index]);
        }
    }

    HWY_NOINLINE void draw_blocks() {
        fetch<k4BitTexels>();
        fetch<k8BitTexels>();
        fetch<k15BitTexels>();
        for (const std::size_t block : listed(kNoTexels)) {
            hn::Store(pixels(kNeutralTexel), PixelLanes(), texels_of(block));
        }
        shade();
        blocks_ = 0;
        counts_ = {};
    }

    std::span<const std::uint8_t> listed(Source source) const {
        return std::span(lists_[source]).first(counts_[source]);
    }
    std::uint16_t* texels_of(std::size_t block) { return &texels_[block * kPixelLanes]; }

    /// Each pixel of a block: its x, and its y with the segment's width above it.
    struct Places {
        Pixels x, y_and_width;

        HWY_INLINE Pixels y() const { return y_and_width & pixels((1 << kWidthShift) - 1); }
    };

    static HWY_INLINE Pixels lane_in_segment() { return lane_numbers(PixelLanes()) & pixels(kSegmentWidth - 1); }

    HWY_INLINE Places places_of(std::size_t block) const {
        alignas(64) static constexpr auto kLowHalves =
            table_of<std::uint16_t, kPixelLanes>([](int lane) { return 0x0100 + lane / kSegmentWidth * 0x0404; });
        const Pixels low = hn::Load(PixelLanes(), kLowHalves.data());
        const Ints words = hn::LoadDup128(IntLanes(), &segments_[block * kSegmentsPerVector]);
        return {hn::TableLookupBytes(words, low) + lane_in_segment(),
                hn::TableLookupBytes(words, low + pixels(0x0202))};
    }

    template <Source Depth>
    HWY_INLINE void fetch() {
        const std::span<const std::uint8_t> blocks = listed(Depth);
        if (blocks.empty()) {
            return;
        }
        locate_texels<Depth>(blocks);
        if (Depth == k8BitTexels && !kHasWidePermute && !gather_) {
            read_through_palette(blocks);
            return;
        }
        read_texels(blocks);
        if constexpr (Depth != k15BitTexels) {
            color_texels<Depth>(blocks);
        }
    }

    /// Lanes past a segment's end get coordinates too. They are nonsense, but inside the page.
    template <Source Depth>
    HWY_NOINLINE void locate_texels(std::span<const std::uint8_t> blocks) {
        const TextureWindow window = canvas_.window;
        const Pixels keep_u = pixels(255 & ~window.mask_u()), set_u = pixels(window.u(0));
        const Pixels keep_v = pixels(255 & ~window.mask_v()), set_v = pixels(window.v(0));
        for (std::size_t index = 0; index < blocks.size(); ++index) {
            const std::size_t triangle = owners_[blocks[index]];
            const Places places = places_of(blocks[index]);
            const Pixels x = places.x - from_pair(batch_.anchor_x[triangle]);
            const Pixels y = places.y() - from_pair(batch_.anchor_y[triangle]);
            const Pixels u = hn::OrAnd(set_u, hn::ShiftRight<8>(interpolate(batch_.u, triangle, x, y).value()), keep_u);
            const Pixels v = hn::OrAnd(set_v, hn::ShiftRight<8>(interpolate(batch_.v, triangle, x, y).value()), keep_v);
            Pixels byte = from_pair(batch_.page_byte[triangle]);
            if constexpr (Depth == k4BitTexels) {
                byte += hn::ShiftRight<1>(u);
                hn::Store(u, PixelLanes(), &columns_[index * kPixelLanes]);
            } else {
                byte = (byte + (Depth == k8BitTexels ? u : u + u)) & pixels(2 * kVramWidth - 1);
            }
            offsets_[index].set(byte, v + from_pair(batch_.page_row[triangle]));
        }
    }

    HWY_NOINLINE void read_texels(std::span<const std::uint8_t> blocks) {
        const auto* vram = reinterpret_cast<const std::uint8_t*>(vram_);
        const TexelOffsets* offsets = offsets_.data();
        if (kHasGathers && gather_) {
            for (const std::size_t block : blocks) {
                fetch_by_gathers(vram, *offsets++, texels_of(block));
            }
        } else {
            for (const std::size_t block : blocks) {
                fetch_by_loads(vram, *offsets++, texels_of(block));
            }
        }
    }

    HWY_NOINLINE void read_through_palette(std::span<const std::uint8_t> blocks) {
        const auto* vram = reinterpret_cast<const std::uint8_t*>(vram_);
        const TexelOffsets* offsets = offsets_.data();
        for (const std::size_t block : blocks) {
            fetch_through_palette(vram, *offsets++, batch_.palette[owners_[block]], texels_of(block));
        }
    }

    template <Source Depth>
    HWY_NOINLINE void color_texels(std::span<const std::uint8_t> blocks) {
        const PixelLanes d;
        for (std::size_t index = 0; index < blocks.size(); ++index) {
            const std::uint16_t* palette = batch_.palette[owners_[blocks[index]]];
            std::uint16_t* texels = texels_of(blocks[index]);
            const Pixels bits = hn::Load(d, texels);
            if constexpr (Depth == k4BitTexels) {
                const auto odd = hn::TestBit(hn::Load(d, &columns_[index * kPixelLanes]), pixels(1));
                hn::Store(
                    SmallPalette<PixelLanes>(palette)[hn::IfThenElse(odd, hn::ShiftRight<4>(bits), bits) & pixels(15)],
                    d, texels);
            } else {
                hn::Store(look_up_256(palette, bits), d, texels);
            }
        }
    }

    /// What modulate() takes as its bias.
    static HWY_INLINE Pixels dither_at(Places places, int enabled) {
        // Each pixel's high byte looks up entry 0 too, which kClampBias covers in both tables.
        alignas(16) static constexpr auto kTables = table_of<std::uint8_t, 32>(
            [](int entry) { return (kClampBias & 255) + (entry < 16 ? 0 : 16 * kDither[entry & 3][entry >> 2 & 3]); });
        const Pixels entry = hn::OrAnd(places.y_and_width & pixels(3), hn::ShiftLeft<2>(places.x), pixels(12));
        return hn::TableLookupBytes(hn::LoadDup128(ByteLanes(), &kTables[16 * enabled]), entry) |
               pixels(kClampBias & 0xFF00);
    }

    HWY_NOINLINE void shade() {
        const PixelLanes d;
        const std::size_t blocks = blocks_;
        for (std::size_t first = 0; first < blocks * kSegmentsPerVector; first += kIntLanes) {
            const Ints place = hn::Load(IntLanes(), &segments_[first]) & ints((kVramHeight - 1) << 16 | 0xFFFF);
            const hn::RebindToUnsigned<IntLanes> words;
            hn::Store(hn::BitCast(words, dot_halves(place, ints(1 | Vram::kPitch << 16))), words, &targets_[first]);
        }

        const Pixels set_bit = pixels(canvas_.set_bit());
        const Pixels check_bit = pixels(canvas_.check_bit());
        const auto last_uncovered =
            hn::BitCast(SignedLanes(), hn::ShiftLeft<kWidthShift>(lane_in_segment() + pixels(1)) - pixels(1));
        const TriangleBatch& batch = batch_;
        std::uint16_t* const vram = vram_;
        for (std::size_t block = 0; block < blocks; ++block) {
            const std::size_t triangle = owners_[block];
            const Places places = places_of(block);
            const Pixels x = places.x - from_pair(batch.anchor_x[triangle]);
            const Pixels y = places.y() - from_pair(batch.anchor_y[triangle]);
            const Pixels texel = hn::Load(d, texels_of(block));
            Pixels front = modulate(d, texel, hn::ShiftRight<8>(interpolate(batch.r, triangle, x, y).value()),
                                    hn::ShiftRight<8>(interpolate(batch.g, triangle, x, y).value()),
                                    hn::ShiftRight<8>(interpolate(batch.b, triangle, x, y).value()),
                                    dither_at(places, batch.dither[triangle]));

            std::array<std::uint32_t, kSegmentsPerVector> targets;
            std::copy_n(&targets_[block * kSegmentsPerVector], kSegmentsPerVector, targets.begin());
            const Pixels back = load_segments(d, vram, targets.data());
            if (batch.blend[triangle] != kOpaque) {
                front = hn::IfThenElse(has_mask_bit(d, texel),
                                       blend(d, static_cast<Blend>(batch.blend[triangle]), back, front), front);
            }
            front = hn::OrAnd(front, texel, from_pair(batch.texel_bit[triangle])) | set_bit;
            const auto covered = hn::RebindMask(d, hn::BitCast(SignedLanes(), places.y_and_width) > last_uncovered);
            const auto drawn = hn::And(hn::AndNot(texel == hn::Zero(d), covered), (back & check_bit) == hn::Zero(d));
            store_segments(d, hn::IfThenElse(drawn, front, back), vram, targets.data());
        }
    }

    std::uint16_t* vram_;
    const Canvas& canvas_;
    const TriangleBatch& batch_;
    bool gather_;

    int blocks_ = 0;
    std::array<int, kSourceCount> counts_{};
    std::array<std::uint8_t, 2 * kBlocks> owners_{};                           ///< each block's triangle
    std::array<std::array<std::uint8_t, 2 * kBlocks>, kSourceCount> lists_{};  ///< the blocks with each Source
    alignas(64) std::array<std::int32_t, kSegments + kIntLanes> segments_{};
    alignas(64) std::array<std::uint32_t, kSegments> targets_{};
    alignas(64) std::array<std::uint16_t, kBlocks * kPixelLanes> texels_{};
    alignas(64) std::array<std::uint16_t, kBlocks * kPixelLanes> columns_{};  ///< u, for the list in hand
    std::array<TexelOffsets, kBlocks> offsets_{};                             ///< for the list in hand
};

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
