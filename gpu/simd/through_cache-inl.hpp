// Textured primitives that may read stale texels, or their own pixels. Each texel is read through the texture cache in
// the chip's order, and the texels of a row are then shaded as vectors.
#if defined(PSXWORLD_SIMD_THROUGH_CACHE) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_THROUGH_CACHE
#undef PSXWORLD_SIMD_THROUGH_CACHE
#else
#define PSXWORLD_SIMD_THROUGH_CACHE
#endif

#include "gpu/detail/shapes.hpp"
#include "gpu/simd/fetch-inl.hpp"
#include "gpu/simd/lazy_texture_cache.hpp"
#include "gpu/simd/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

class ThroughCache {
public:
    ThroughCache(State& state, const RasterState& raster, const LazyTextureCache& texture_cache)
        : state_(state), raster_(raster), texture_cache_(texture_cache) {}

    /// The state's palette cache and texture cache must be up to date.
    template <class Shape>
    PSXWORLD_NOINLINE void draw(const Shape& shape, const DrawSettings& settings, Opcode opcode, bool dither) {
        if (shape.dropped()) {
            return;
        }
        const auto color = [&](int Vertex::*channel) {
            return opcode.raw_texture() ? Plane{128 * kOne} : shape.plane(channel);
        };
        const Primitive primitive{Attribute(color(&Vertex::r)),         Attribute(color(&Vertex::g)),
                                  Attribute(color(&Vertex::b)),         Attribute(shape.plane(&Vertex::u)),
                                  Attribute(shape.plane(&Vertex::v)),   settings.draw.mode,
                                  blend_of(opcode, settings.draw.mode), dither && !opcode.raw_texture()};
        shape.for_each_row(raster_.area, [&](const Row& row) {
            if (!settings.skips(row.y)) {
                draw_row(primitive, row);
            }
        });
    }

private:
    /// A Plane with its 8 whole bits at the top of a word, so that it wraps by itself.
    class Attribute {
    public:
        HWY_INLINE explicit Attribute(const Plane& plane)
            : origin_(at_top(plane.origin)),
              step_x_(at_top(plane.step_x)),
              step_y_(at_top(plane.step_y)),
              even_lanes_(ints(static_cast<std::int32_t>(2 * step_x_)) * lane_numbers(IntLanes())) {}

        /// In 8.8, at a vector of pixels from (x, y).
        HWY_INLINE Pixels at(int x, int y) const {
            const Ints even = ints(static_cast<std::int32_t>(origin_ + step_x_ * x + step_y_ * y)) + even_lanes_;
            const Ints odd = even + ints(static_cast<std::int32_t>(step_x_));
            return hn::OddEven(hn::BitCast(PixelLanes(), odd), hn::BitCast(PixelLanes(), hn::ShiftRight<16>(even)));
        }

    private:
        static std::uint32_t at_top(std::int64_t value) {
            return static_cast<std::uint32_t>(value) << (24 - kFractionBits);
        }

        std::uint32_t origin_, step_x_, step_y_;
        Ints even_lanes_;
    };

    struct Primitive {
        Attribute r, g, b, u, v;
        DrawMode mode;
        int blend_mode;
        bool dither;
    };

    /// Pixels are counted from the row's left.
    PSXWORLD_NOINLINE void draw_row(const Primitive& primitive, const Row row) {
        const PixelLanes d;
        const int width = row.right - row.left;
        locate(primitive, row);
        const TexelOutput<PixelLanes> output(raster_);
        for (int first = 0, end = 0; first < width; first = end) {
            end = read_texels(primitive.mode, row.y, first, width);
            const int phase = (primitive.dither ? kDitherOn : 0) | (row.y & 3) << 2 | ((row.left + first) & 3);
            for (int pixel = first; pixel < end; pixel += kPixelLanes) {
                const int x = row.left + pixel;
                const Pixels texel = colors_at(primitive.mode.depth(), pixel);
                const Pixels front = modulate(texel, primitive.r.at(x, row.y), primitive.g.at(x, row.y),
                                              primitive.b.at(x, row.y), from_four(kDitherBiases[phase]));
                output.put(primitive.blend_mode, texel, front, cover_of(d, pixels(end - pixel)),
                           &state_.vram.at(x, row.y));
            }
        }
    }

    /// Fills all but texels_.
    HWY_INLINE void locate(const Primitive& primitive, const Row& row) {
        const PixelLanes d;
        const TextureWindow window = raster_.window;
        const TextureDepth depth = primitive.mode.depth();
        const int shift = texel_shift(depth);
        for (int x = row.left; x < row.right; x += kPixelLanes) {
            const Pixels u =
                hn::OrAnd(pixels(window.u(0)), high_bytes(primitive.u.at(x, row.y)), pixels(~window.mask_u()));
            const Pixels v =
                hn::OrAnd(pixels(window.v(0)), high_bytes(primitive.v.at(x, row.y)), pixels(~window.mask_v()));
            const Pixels line =
                (pixels(primitive.mode.page_x() / TextureCache::kLineWidth) + hn::ShiftRightSame(u, shift + 2)) &
                pixels(255);
            // As TextureCache::entry_for().
            const Pixels entry = depth == TextureDepth::k4Bit ? hn::OrAnd(hn::ShiftLeft<2>(v), line, pixels(3))
                                                              : hn::OrAnd(hn::ShiftLeft<3>(v), line, pixels(7));
            const Pixels tag = hn::ShiftLeft<8>(v) | line;
            const int pixel = x - row.left;
            store_lanes(tag, d, &lines_[pixel]);
            store_lanes(entry & pixels(255), d, &entries_[pixel]);
            hn::Store(u, d, &columns_[pixel]);
            store_lanes(byte_pairs(hn::ShiftRightSame(u + u, shift) & pixels(7)), d, &bytes_[pixel]);
            const std::uint64_t changes = bits_of(d, tag != hn::ShiftLeftLanes<1>(d, tag));
            runs_[pixel / kPixelLanes] = texture_cache_.enabled() ? changes | 0x01010101 : ~std::uint64_t{0};
        }
    }

    /// Fills texels_ from `first` up to at most `end`, and returns how far it came. It stops early at a pixel that has
    /// to read row `y`, which is being drawn, because that pixel must see the pixels before it.
    HWY_INLINE int read_texels(DrawMode mode, int y, int first, int end) {
        auto& entries = state_.texture_cache.entries;
        const std::uint32_t first_tag = TextureCache::tag_of(0, mode.page_y());
        const std::size_t drawn_row = (y & (kVramHeight - 1)) - mode.page_y();
        const std::uint16_t* const page = state_.vram.row(mode.page_y()).data();
        const bool enabled = texture_cache_.enabled();
        for (int from = first; from < end; from = (from | (kPixelLanes - 1)) + 1) {
            const int lane = from & (kPixelLanes - 1), count = std::min(kPixelLanes - lane, end - from);
            std::uint64_t runs = runs_[from / kPixelLanes] >> lane & ((std::uint64_t{1} << count) - 1);
            for (; runs != 0; runs &= runs - 1) {
                const int pixel = from + std::countr_zero(runs);
                const std::size_t line = lines_[pixel];
                const auto tag = static_cast<std::uint32_t>(first_tag + line);
                TextureCache::Entry& cached = entries[entries_[pixel]];
                const bool hit = cached.tag == tag;
                if (line >> 8 == drawn_row && !hit && pixel > first) {
                    return pixel;
                }
                std::uint64_t bits = 0;
                std::memcpy(&bits,
                            hit ? cached.halfwords.data()
                                : page + (line >> 8) * Vram::kPitch + (line & 255) * TextureCache::kLineWidth,
                            sizeof bits);
                if (enabled) {
                    cached.tag = tag;
                    std::memcpy(cached.halfwords.data(), &bits, sizeof bits);
                }
                // The next run writes over the lanes that are past this one.
                const GroupLanes d;
                const auto halfwords = hn::BitCast(d, hn::Set(hn::Full128<std::uint64_t>(), bits));
                hn::StoreU(pick_bytes(halfwords, hn::LoadU(d, &bytes_[pixel])), d, &texels_[pixel]);
            }
        }
        return end;
    }

    HWY_INLINE Pixels colors_at(TextureDepth depth, int pixel) const {
        const Pixels bits = hn::LoadU(PixelLanes(), &texels_[pixel]),
                     columns = hn::LoadU(PixelLanes(), &columns_[pixel]);
        const std::uint16_t* const palette = state_.palette.colors.data();
        if (depth == TextureDepth::k15Bit) {
            return bits;
        }
        return depth == TextureDepth::k4Bit ? TexelColors<k4BitTexels>(palette).of(bits, columns)
                                            : TexelColors<k8BitTexels>(palette).of(bits, columns);
    }

    using RowOfPixels = std::array<std::uint16_t, kVramWidth + 32>;

    State& state_;
    const RasterState& raster_;
    const LazyTextureCache& texture_cache_;
    alignas(64) RowOfPixels lines_{};    ///< each texel's tag, less the page's first row's
    alignas(64) RowOfPixels entries_{};  ///< its entry of the cache
    alignas(64) RowOfPixels columns_{};  ///< its u
    alignas(64) RowOfPixels bytes_{};    ///< byte_pairs() of its byte of the line
    alignas(64) RowOfPixels texels_{};   ///< the 16 bits from there
    /// For each vector, a bit for each pixel that begins a run: up to 8 pixels that need only one look at the cache.
    std::array<std::uint64_t, kVramWidth / kPixelLanes> runs_{};
};

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
