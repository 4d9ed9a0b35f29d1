// The queue that small triangles go through. A chunk is up to 4 pixels of one row, and a block is a vector of
// chunks of one triangle. Blocks of many triangles wait together, so that each stage is one long loop with no branch
// that depends on a triangle's shape or mode: all texels are fetched, a texture depth at a time, and then all blocks
// are shaded in order.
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
    ChunkQueue(Vram& vram, const RasterState& raster, const TriangleBatch& batch, bool gather)
        : vram_(vram.row(0).data()), raster_(raster), batch_(batch), gather_(gather) {}

    HWY_INLINE void add_triangle(std::size_t triangle) {
        int end = blocks_ * kChunksPerVector;
        for (int row = batch_.first_row[triangle]; row < batch_.end_row[triangle]; row += kIntLanes) {
            end = add_spans(triangle, spans_of(batch_, triangle, raster_, row), end);
        }
        close(triangle, end);
    }

    HWY_INLINE void flush() {
        if (blocks_ > 0) {
            draw_blocks();
        }
    }

private:
    using Offsets = std::array<std::int32_t, kPixelLanes>;
    using ChunkLanes = hn::Half<IntLanes>;

    static constexpr int kBlocks = 32;
    static constexpr int kChunks = kBlocks * kChunksPerVector;
    /// How many columns of chunks are cut before asking whether any row has more.
    static constexpr int kColumns = 3;
    /// Modulating this texel gives the color itself, so untextured triangles need no shading of their own.
    static constexpr int kNeutralTexel = 0xC210;

    /// Cuts every span into chunks, a column of them at a time. `end` is the number of chunks queued.
    /// A chunk is a word: a byte each for x and y from the anchor, and in the high half the rest of its row's width.
    HWY_INLINE int add_spans(std::size_t triangle, const Spans& spans, int end) {
        const Ints place =
            (spans.left - ints(batch_.left[triangle])) + hn::ShiftLeft<8>(spans.y - ints(batch_.anchor_y[triangle]));
        Ints chunk = hn::OrAnd(hn::ShiftLeft<16>(spans.width), place, ints(0xFFFF));
        auto has_width = spans.width > ints(0);
        do {
            if (HWY_UNLIKELY(end > kChunks - kColumns * kIntLanes)) {
                close(triangle, end);
                draw_blocks();
                end = 0;
            }
            for (int column = 0; column < kColumns; ++column) {
                end += pack_lanes(chunk, has_width, &chunks_[end]);
                chunk += ints(kChunkWidth - (kChunkWidth << 16));
                has_width = chunk > ints(0xFFFF);
            }
        } while (!hn::AllFalse(IntLanes(), has_width));
        return end;
    }

    /// Gives the triangle the blocks that hold the new chunks. Writing too many entries is quicker than counting.
    HWY_INLINE void close(std::size_t triangle, int end) {
        const int first = blocks_;
        const int source = batch_.source[triangle];
        const int listed = counts_[source];
        hn::StoreU(hn::Set(ChunkLanes(), batch_.empty_chunk[triangle]), ChunkLanes(), &chunks_[end]);
        blocks_ = static_cast<int>(static_cast<unsigned>(end + kChunksPerVector - 1) / kChunksPerVector);
        counts_[source] = listed + blocks_ - first;
        const hn::CappedTag<std::uint8_t, kBlocks> d;
        for (int index = 0; index < kBlocks; index += static_cast<int>(hn::MaxLanes(d))) {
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

    /// Each pixel of a block.
    struct Places {
        Pixels xy;  ///< x + 256 * y, from the anchor
        Pixels y;
        Pixels row_width;

        /// A whole number. See Planes.
        HWY_INLINE Pixels attribute(const Planes& plane, std::size_t triangle) const {
            const Split split{from_pair(plane.start[triangle]) + from_pair(plane.coarse_x[triangle]) * xy +
                                  from_pair(plane.coarse_y[triangle]) * y,
                              dot_bytes(from_pair(plane.fine[triangle]), xy)};
            return high_bytes(split.value());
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
        const Pixels xy = hn::TableLookupBytes(words, low) + lane_in_chunk();
        return {xy, shift_right_signed<8>(xy), hn::TableLookupBytes(words, low + pixels(0x0202))};
    }

    /// Of each pixel, in order, from its byte within a row and its row.
    static HWY_INLINE void store_offsets(Pixels byte, Pixels row, std::int32_t* to) {
        // Interleaving works within each 128 bits, so the chunks of the first half go to the low half of those.
        alignas(64) static constexpr auto kOrder = table_of<std::int32_t, kIntLanes>(
            [](int lane) { return lane / 4 * 2 + lane % 2 + lane / 2 % 2 * kIntLanes / 2; });
        const PixelLanes d;
        if constexpr (kPixelLanes > 8) {
            const auto order = hn::SetTableIndices(IntLanes(), kOrder.data());
            byte = hn::BitCast(d, hn::TableLookupLanes(hn::BitCast(IntLanes(), byte), order));
            row = hn::BitCast(d, hn::TableLookupLanes(hn::BitCast(IntLanes(), row), order));
        }
        const Ints scales = ints(1 | 2 * Vram::kPitch << 16);
        hn::Store(dot_halves(hn::BitCast(IntLanes(), hn::InterleaveLower(d, byte, row)), scales), IntLanes(), to);
        hn::Store(dot_halves(hn::BitCast(IntLanes(), hn::InterleaveUpper(d, byte, row)), scales), IntLanes(),
                  to + kIntLanes);
    }

    template <Source Depth>
    HWY_INLINE void fetch() {
        const std::span<const std::uint8_t> blocks = listed(Depth);
        if (blocks.empty()) {
            return;
        }
        if constexpr (kHasGathers) {
            if (gather_) {
                gather_texels<Depth>(blocks);
                return;
            }
        }
        locate_texels<Depth>(blocks);
        if (Depth == k8BitTexels && !kHasWidePermute) {
            read_through_palette(blocks);
            return;
        }
        read_texels(blocks);
        if constexpr (Depth != k15BitTexels) {
            color_texels<Depth>(blocks);
        }
    }

    /// The texture window, as the bits of u and v that it keeps and the bits that it sets.
    struct Window {
        Pixels keep_u, set_u, keep_v, set_v;

        static HWY_INLINE Window of(TextureWindow window) {
            return {pixels(255 & ~window.mask_u()), pixels(window.u(0)), pixels(255 & ~window.mask_v()),
                    pixels(window.v(0))};
        }
    };

    /// Where each pixel's texel is.
    struct TexelPlaces {
        Pixels u, byte, row;
    };

    /// Lanes past a chunk's end get coordinates too. They are nonsense, but inside the page.
    template <Source Depth>
    HWY_INLINE TexelPlaces texel_places(const TriangleBatch& batch, std::size_t block, const Window& window) const {
        const std::size_t triangle = owners_[block];
        const Places places = places_of(block);
        const Pixels u = hn::OrAnd(window.set_u, places.attribute(batch.u, triangle), window.keep_u);
        const Pixels v = hn::OrAnd(window.set_v, places.attribute(batch.v, triangle), window.keep_v);
        const Pixels page = from_pair(batch.page_byte[triangle]);
        const Pixels byte = Depth == k4BitTexels
                                ? page + hn::ShiftRight<1>(u)
                                : (page + (Depth == k8BitTexels ? u : u + u)) & pixels(2 * kVramWidth - 1);
        return {u, byte, v + from_pair(batch.page_row[triangle])};
    }

    /// Gathers keep the load units busy and little else, so the arithmetic before and after them shares their loop.
    template <Source Depth>
    HWY_NOINLINE void gather_texels(std::span<const std::uint8_t> blocks) {
        const PixelLanes d;
        const TriangleBatch& batch = batch_;
        const Window window = Window::of(raster_.window);
        const auto* vram = reinterpret_cast<const std::uint8_t*>(vram_);
        const Ints scales = ints(1 | 2 * Vram::kPitch << 16);
        for (const std::size_t block : blocks) {
            const auto [u, byte, row] = texel_places<Depth>(batch, block, window);
            // The even pixels are gathered, and then the odd ones, so that no lane has to move.
            const Pixels even = hn::OddEven(hn::BitCast(d, hn::ShiftLeft<16>(hn::BitCast(IntLanes(), row))), byte);
            const Pixels odd = hn::OddEven(row, hn::BitCast(d, hn::ShiftRight<16>(hn::BitCast(IntLanes(), byte))));
            const Ints even_bits = gather_words(vram, dot_halves(hn::BitCast(IntLanes(), even), scales));
            const Ints odd_bits = gather_words(vram - 2, dot_halves(hn::BitCast(IntLanes(), odd), scales));
            const Pixels bits = hn::OddEven(hn::BitCast(d, odd_bits), hn::BitCast(d, even_bits));
            if constexpr (Depth == k8BitTexels && !kHasWidePermute) {
                hn::Store(bits, d, texels_of(block));
            } else {
                hn::Store(TexelColors<Depth>(batch.palette[owners_[block]]).of(bits, u), d, texels_of(block));
            }
        }
        if constexpr (Depth == k8BitTexels && !kHasWidePermute) {
            // In a loop of its own, since a gather that waits for another gather leaves too little to overlap.
            for (const std::size_t block : blocks) {
                std::uint16_t* const texels = texels_of(block);
                hn::Store(gather_colors(batch.palette[owners_[block]], hn::Load(d, texels)), d, texels);
            }
        }
    }

    template <Source Depth>
    HWY_NOINLINE void locate_texels(std::span<const std::uint8_t> blocks) {
        const TriangleBatch& batch = batch_;
        const Window window = Window::of(raster_.window);
        for (std::size_t index = 0; index < blocks.size(); ++index) {
            const auto [u, byte, row] = texel_places<Depth>(batch, blocks[index], window);
            if constexpr (Depth == k4BitTexels) {
                hn::Store(u, PixelLanes(), &columns_[index * kPixelLanes]);
            }
            store_offsets(byte, row, offsets_[index].data());
        }
    }

    HWY_NOINLINE void read_texels(std::span<const std::uint8_t> blocks) {
        const auto* vram = reinterpret_cast<const std::uint8_t*>(vram_);
        const Offsets* offsets = offsets_.data();
        for (const std::size_t block : blocks) {
            fetch_by_loads(vram, (offsets++)->data(), texels_of(block));
        }
    }

    HWY_NOINLINE void read_through_palette(std::span<const std::uint8_t> blocks) {
        const auto* vram = reinterpret_cast<const std::uint8_t*>(vram_);
        const Offsets* offsets = offsets_.data();
        for (const std::size_t block : blocks) {
            fetch_through_palette(vram, (offsets++)->data(), batch_.palette[owners_[block]], texels_of(block));
        }
    }

    template <Source Depth>
    HWY_NOINLINE void color_texels(std::span<const std::uint8_t> blocks) {
        const std::uint16_t* columns = columns_.data();
        for (const std::size_t block : blocks) {
            color_in_place(TexelColors<Depth>(batch_.palette[owners_[block]]), texels_of(block), columns);
            columns += kPixelLanes;
        }
    }

    /// What modulate() takes as its bias. `phase` is the anchor's.
    static HWY_INLINE Pixels dither_at(const Places& places, std::size_t phase) {
        // Each pixel's high byte looks up an entry too, but kClampBias has all those bits set.
        alignas(16) static constexpr auto kTables = table_of<std::uint8_t, 2 * kDitherOn * 16>([](int entry) {
            const int anchor = entry / 16;
            return (kClampBias & 255) +
                   (anchor < kDitherOn ? 0 : 16 * kDither[(anchor / 4 + entry / 4) & 3][(anchor + entry) & 3]);
        });
        const Pixels entry = dot_bytes(places.xy & pixels(0x0303), pixels(0x0401));
        return hn::TableLookupBytes(hn::LoadDup128(ByteLanes(), &kTables[16 * phase]), entry) |
               pixels(kClampBias & 0xFF00);
    }

    /// Where in VRAM each chunk is.
    HWY_INLINE void find_targets(std::size_t blocks) {
        alignas(64) static constexpr auto kSpread =
            table_of<std::uint8_t, 64>([](int byte) { return (byte & 12) + byte / 2 % 2; });
        const Pixels spread = hn::BitCast(PixelLanes(), hn::Load(ByteLanes(), kSpread.data()));
        const ChunkLanes half;
        const hn::RebindToUnsigned<IntLanes> words;
        for (std::size_t block = 0; block < blocks; block += 2) {
            const Ints anchors = hn::Combine(IntLanes(), hn::Set(half, batch_.anchor_offset[owners_[block + 1]]),
                                             hn::Set(half, batch_.anchor_offset[owners_[block]]));
            const Pixels places = shift_right_signed<8>(
                hn::TableLookupBytes(hn::Load(IntLanes(), &chunks_[block * kChunksPerVector]), spread));
            const Ints targets = anchors + dot_halves(hn::BitCast(IntLanes(), places), ints(1 | Vram::kPitch << 16));
            hn::Store(hn::BitCast(words, targets), words, &targets_[block * kChunksPerVector]);
        }
    }

    HWY_NOINLINE void shade() {
        const PixelLanes d;
        const std::size_t blocks = blocks_;
        find_targets(blocks);
        const Pixels set_bit = pixels(raster_.set_bit());
        const Pixels check_bit = pixels(raster_.check_bit());
        const TriangleBatch& batch = batch_;
        std::uint16_t* const vram = vram_;
        for (std::size_t block = 0; block < blocks; ++block) {
            const std::size_t triangle = owners_[block];
            const Places places = places_of(block);
            const Pixels texel = hn::Load(d, texels_of(block));
            Pixels front = modulate(d, texel, places.attribute(batch.r, triangle), places.attribute(batch.g, triangle),
                                    places.attribute(batch.b, triangle), dither_at(places, batch.dither[triangle]));

            const std::uint32_t* targets = &targets_[block * kChunksPerVector];
            const Pixels back = load_chunks(d, vram, targets);
            if (batch.blend[triangle] != kOpaque) {
                front = hn::IfThenElse(has_mask_bit(d, texel),
                                       blend(d, static_cast<Blend>(batch.blend[triangle]), back, front), front);
            }
            front = hn::OrAnd(front, texel, from_pair(batch.texel_bit[triangle])) | set_bit;
            const auto covered = hn::RebindMask(
                d, hn::BitCast(SignedLanes(), places.row_width) > hn::BitCast(SignedLanes(), lane_in_chunk()));
            const auto drawn = hn::And(hn::AndNot(texel == hn::Zero(d), covered), (back & check_bit) == hn::Zero(d));
            store_chunks(d, hn::IfThenElse(drawn, front, back), vram, targets);
        }
    }

    std::uint16_t* vram_;
    const RasterState& raster_;
    const TriangleBatch& batch_;
    bool gather_;

    int blocks_ = 0;
    std::array<int, kSourceCount> counts_{};
    std::array<std::uint8_t, 2 * kBlocks> owners_{};                           ///< each block's triangle
    std::array<std::array<std::uint8_t, 2 * kBlocks>, kSourceCount> lists_{};  ///< the blocks with each Source
    alignas(64) std::array<std::int32_t, kChunks + kIntLanes> chunks_{};
    alignas(64) std::array<std::uint32_t, kChunks> targets_{};
    alignas(64) std::array<std::uint16_t, kBlocks * kPixelLanes> texels_{};
    alignas(64) std::array<std::uint16_t, kBlocks * kPixelLanes> columns_{};  ///< u, for the list in hand
    alignas(64) std::array<Offsets, kBlocks> offsets_{};                      ///< for the list in hand
};

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
