// The queue that small triangles go through. A slice is a vector of rows of one triangle, a chunk is up to 4 pixels of
// one row, and a block is a vector of chunks of one triangle. Many triangles wait together, so that each stage is one
// long loop with few branches that depend on a triangle's shape or mode: slices are cut into chunks, all texels are
// fetched, a texture depth at a time, and then all blocks are shaded and written, in order.
#if defined(PSXWORLD_SIMD_CHUNKS) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_CHUNKS
#undef PSXWORLD_SIMD_CHUNKS
#else
#define PSXWORLD_SIMD_CHUNKS
#endif

#include "gpu/simd/fetch-inl.hpp"
#include "gpu/simd/pixels-inl.hpp"
#include "gpu/simd/setup-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

class ChunkQueue {
public:
    ChunkQueue(Vram& vram, const RasterState& raster, const TriangleBatch& batch, TexelFetcher& fetcher)
        : vram_(vram.row(0).data()), raster_(raster), batch_(batch), fetcher_(fetcher) {}

    /// Lists the slices of triangles `first` up to `end`. Writing too many entries is quicker than counting.
    HWY_INLINE void add_triangles(std::size_t first, std::size_t end) {
        const hn::CappedTag<std::uint16_t, kMostSlices> d;
        const Column& slice_counts = batch_.slices;
        auto slices = all(d, static_cast<std::uint32_t>(first << 8)) + lane_numbers(d);
        std::size_t count = slice_count_;
        for (std::size_t triangle = first; triangle < end; ++triangle) {
            for (int slice = 0; slice < kMostSlices; slice += static_cast<int>(hn::MaxLanes(d))) {
                hn::StoreU(slices + all(d, slice), d, &slices_[count + slice]);
            }
            slices = slices + all(d, 1 << 8);
            count += slice_counts[triangle];
        }
        slice_count_ = static_cast<int>(count);
    }

    HWY_INLINE void flush() {
        if (slice_count_ > 0) {
            draw_slices();
        }
    }

private:
    using ChunkLanes = hn::Half<IntLanes>;

    static constexpr int kMostSlices = (kChunkReach + 1) / kIntLanes;
    static constexpr int kBlocks = std::min(128, 2048 / kPixelLanes);
    static constexpr int kChunks = kBlocks * kChunksPerVector;
    static_assert(kBlocks <= TexelFetcher::kLongestList);
    /// How many columns of chunks are cut before asking whether any row has more.
    static constexpr int kColumns = 3;
    /// Modulating this texel gives the color itself, so untextured triangles need no shading of their own.
    static constexpr int kNeutralTexel = 0xC210;

    /// The first chunk of each row of a slice.
    /// A chunk is a word: a byte each for x and y from the anchor, and in the high half the rest of its row's width.
    static HWY_INLINE Ints first_chunks(const TriangleBatch& batch, const SpanFinder& finder, unsigned slice,
                                        int height) {
        const std::size_t triangle = slice >> 8;
        const Spans spans =
            finder.from(batch, triangle, batch.first_row[triangle] + static_cast<int>(slice & 255) * height);
        const Ints place =
            (spans.left - ints(batch.left[triangle])) + hn::ShiftLeft<8>(spans.y - ints(batch.anchor_y[triangle]));
        return hn::OrAnd(hn::ShiftLeft<16>(spans.width), place, ints(0xFFFF));
    }

    /// Cuts the rows of each slice into chunks, a column of them at a time. The rows are found one turn ahead.
    PSXWORLD_NOINLINE void draw_slices() {
        const int slices = std::exchange(slice_count_, 0);
        slices_[slices] = 0;
        const TriangleBatch& batch = batch_;
        const Column& sources = batch.source;
        const SpanFinder finder(raster_);
        const int height = kIntLanes << raster_.row_shift();
        Ints next = first_chunks(batch, finder, slices_[0], height);
        unsigned end = 0;  // chunks
        for (int slice = 0; slice < slices; ++slice) {
            const std::size_t triangle = slices_[slice] >> 8;
            const bool last_slice = (slices_[slice + 1] & 255) == 0;
            Ints chunk = next;
            next = first_chunks(batch, finder, slices_[slice + 1], height);
            for (bool more = true; more;) {
                if (HWY_UNLIKELY(end > kChunks - kColumns * kIntLanes)) {
                    draw_blocks(give_blocks(triangle, sources[triangle], end, end, true) / kChunksPerVector);
                    end = 0;
                }
                const unsigned first = end;
                for (int column = 0; column < kColumns; ++column) {
                    end += pack_lanes(chunk, chunk > ints(0xFFFF), &chunks_[end]);
                    chunk += ints(kChunkWidth - (kChunkWidth << 16));
                }
                more = !hn::AllFalse(IntLanes(), chunk > ints(0xFFFF));
                end = give_blocks(triangle, sources[triangle], first, end, last_slice && !more);
            }
        }
        draw_blocks(end / kChunksPerVector);
    }

    /// Gives the triangle the blocks that chunks `first` up to `end` have filled. If `close`, the last block is made up
    /// with empty chunks. Returns the new end.
    HWY_INLINE unsigned give_blocks(std::size_t triangle, int source, unsigned first, unsigned end, bool close) {
        static_assert(kColumns * kIntLanes / kChunksPerVector < 8, "the blocks' bytes are written as one word");
        constexpr std::uint64_t kEachByte = 0x0101010101010101, kByteNumbers = 0x0706050403020100;
        hn::StoreU(hn::Zero(ChunkLanes()), ChunkLanes(), &chunks_[end]);
        end += (0 - end) & (kChunksPerVector - 1) & (0 - unsigned{close});
        const unsigned block = first / kChunksPerVector;
        const unsigned listed = counts_[source];
        const std::uint64_t owners = triangle * kEachByte, numbers = block * kEachByte + kByteNumbers;
        std::memcpy(&owners_[block], &owners, sizeof owners);
        std::memcpy(&lists_[source][listed], &numbers, sizeof numbers);
        counts_[source] = listed + end / kChunksPerVector - block;
        return end;
    }

    PSXWORLD_NOINLINE void draw_blocks(std::size_t blocks) {
        find_targets(blocks);
        if (counts_[kNoTexels] == blocks) {
            shade<false>(blocks);
        } else {
            fetcher_.fetch<k4BitTexels>(List{*this, listed(k4BitTexels)});
            fetcher_.fetch<k8BitTexels>(List{*this, listed(k8BitTexels)});
            fetcher_.fetch<k15BitTexels>(List{*this, listed(k15BitTexels)});
            for (const std::size_t block : listed(kNoTexels)) {
                hn::Store(pixels(kNeutralTexel), PixelLanes(), texels_of(block));
            }
            shade<true>(blocks);
        }
        counts_ = {};
    }

    std::span<const std::uint8_t> listed(Source source) const {
        return std::span(lists_[source]).first(counts_[source]);
    }
    std::uint16_t* texels_of(std::size_t block) { return &texels_[block * kPixelLanes]; }

    /// Each pixel of a block.
    struct Places {
        Pixels xy;  ///< x + 256 * y, from the anchor
        Pixels y;
        Pixels row_width;

        /// In 8.8. See Planes.
        HWY_INLINE Pixels attribute(const Planes& plane, std::size_t triangle) const {
            const Split split{from_pair(plane.start[triangle]) + from_pair(plane.coarse_x[triangle]) * xy +
                                  from_pair(plane.coarse_y[triangle]) * y,
                              dot_bytes(from_pair(plane.fine[triangle]), xy)};
            return split.value();
        }
    };

    static HWY_INLINE Pixels lane_in_chunk() { return lane_numbers(PixelLanes()) & pixels(kChunkWidth - 1); }

    HWY_INLINE Places places_of(std::size_t block) const {
        alignas(64) static constexpr auto kLowHalves =
            table_of<std::uint16_t, kPixelLanes>([](int lane) { return lane % 8 < 4 ? 0x0100 : 0x0908; });
        const Pixels low = hn::Load(PixelLanes(), kLowHalves.data());
        const auto packed =
            hn::BitCast(hn::RebindToUnsigned<ChunkLanes>(), hn::Load(ChunkLanes(), &chunks_[block * kChunksPerVector]));
        const auto words = hn::PromoteTo(hn::Repartition<std::uint64_t, PixelLanes>(), packed);
        const Pixels xy = pick_bytes(words, low) + lane_in_chunk();
        return {xy, shift_right_signed<8>(xy), pick_bytes(words, low + pixels(0x0202))};
    }

    /// For TexelFetcher.
    struct List {
        static constexpr bool kOneTriangle = false;
        ChunkQueue& queue;
        std::span<const std::uint8_t> blocks;
        const TriangleBatch& batch = queue.batch_;

        std::size_t size() const { return blocks.size(); }
        std::size_t triangle(std::size_t index) const { return queue.owners_[blocks[index]]; }
        std::uint16_t* texels(std::size_t index) const { return queue.texels_of(blocks[index]); }
        HWY_INLINE Pixels coordinates(std::size_t index) const {
            const Places places = queue.places_of(blocks[index]);
            return coordinates_of(places.attribute(batch.u, triangle(index)),
                                  places.attribute(batch.v, triangle(index)));
        }
    };

    /// What modulate() takes as its bias. `phase` is the anchor's.
    static HWY_INLINE Pixels dither_at(const Places& places, std::size_t phase) {
        // Each pixel's high byte looks up an entry too, but kClampBias has all those bits set.
        alignas(16) static constexpr auto kTables = table_of<std::uint8_t, 2 * kDitherOn * 16>([](int entry) {
            const int anchor = entry / 16;
            return (kClampBias & 255) +
                   (anchor < kDitherOn ? 0 : kDitherUnit * kDither[(anchor / 4 + entry / 4) & 3][(anchor + entry) & 3]);
        });
        const Pixels entry = dot_bytes(places.xy & pixels(0x0303), pixels(0x0401));
        return pick_bytes(hn::LoadDup128(ByteLanes(), &kTables[16 * phase]), entry) | pixels(kClampBias & 0xFF00);
    }

    /// Where in VRAM each chunk is. An empty chunk goes to the gap after the first row, where no load waits for it.
    HWY_INLINE void find_targets(std::size_t blocks) {
        alignas(64) static constexpr auto kSpread =
            table_of<std::uint8_t, 64>([](int byte) { return (byte & 12) + byte / 2 % 2; });
        alignas(64) static constexpr auto kGap = table_of<std::int32_t, kIntLanes>(
            [](int lane) { return kVramWidth + lane * kChunkWidth % (Vram::kPitch - kVramWidth); });
        const Pixels spread = hn::BitCast(PixelLanes(), hn::Load(ByteLanes(), kSpread.data()));
        const Column& anchor_offsets = batch_.anchor_offset;
        const hn::RebindToUnsigned<IntLanes> words;
        for (std::size_t block = 0; block < blocks; block += 2) {
            const Ints anchors = hn::ConcatUpperLower(IntLanes(), ints(anchor_offsets[owners_[block + 1]]),
                                                      ints(anchor_offsets[owners_[block]]));
            const Ints chunks = hn::Load(IntLanes(), &chunks_[block * kChunksPerVector]);
            const Pixels places = shift_right_signed<8>(pick_bytes(chunks, spread));
            const Ints targets =
                hn::IfThenElse(chunks == ints(0), hn::Load(IntLanes(), kGap.data()),
                               anchors + dot_halves(hn::BitCast(IntLanes(), places), ints(1 | Vram::kPitch << 16)));
            hn::Store(hn::BitCast(words, targets), words, &targets_[block * kChunksPerVector]);
        }
    }

    template <bool Textured>
    PSXWORLD_NOINLINE void shade(std::size_t blocks) {
        const PixelLanes d;
        const TriangleBatch& batch = batch_;
        const Pixels set_bit = pixels(raster_.set_bit());
        const Pixels check_bit = pixels(raster_.check_bit());
        std::uint16_t* const vram = vram_;
        for (std::size_t block = 0; block < blocks; ++block) {
            const std::size_t triangle = owners_[block];
            const std::uint32_t* const targets = &targets_[block * kChunksPerVector];
            const Pixels back = load_chunks(d, vram, targets);
            const Places places = places_of(block);
            const Pixels texel = Textured ? hn::Load(d, texels_of(block)) : pixels(kNeutralTexel);
            Pixels front = modulate(texel, places.attribute(batch.r, triangle), places.attribute(batch.g, triangle),
                                    places.attribute(batch.b, triangle), dither_at(places, batch.dither[triangle]));
            if (HWY_UNLIKELY(batch.blend[triangle] != kOpaque)) {
                const Pixels blended = blend(d, static_cast<Blend>(batch.blend[triangle]), back, front);
                front = Textured ? hn::IfThenElse(has_mask_bit(d, texel), blended, front) : blended;
            }
            front = front | set_bit;
            if constexpr (Textured) {
                front = hn::OrAnd(front, texel, from_pair(batch.texel_mask_bit[triangle]));
            }
            const Pixels cover = hn::SaturatedSub(places.row_width, hn::OrAnd(lane_in_chunk(), back, check_bit));
            const auto spared = (Textured ? hn::Min(texel, cover) : cover) == hn::Zero(d);
            store_chunks(d, hn::IfThenElse(spared, back, front), vram, targets);
        }
    }

    std::uint16_t* vram_;
    const RasterState& raster_;
    const TriangleBatch& batch_;
    TexelFetcher& fetcher_;

    int slice_count_ = 0;
    std::array<unsigned, kSourceCount> counts_{};
    std::array<std::uint8_t, kBlocks + 8> owners_{};                           ///< each block's triangle
    std::array<std::array<std::uint8_t, kBlocks + 8>, kSourceCount> lists_{};  ///< the blocks with each Source
    alignas(64) std::array<std::int32_t, kChunks + kIntLanes> chunks_{};
    alignas(64) std::array<std::uint32_t, kChunks> targets_{};
    alignas(64) std::array<std::uint16_t, kBlocks * kPixelLanes> texels_{};
    /// The triangle in the high byte, and which of its slices in the low.
    std::array<std::uint16_t, kBatchSize * kMostSlices + 1> slices_{};
};

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
