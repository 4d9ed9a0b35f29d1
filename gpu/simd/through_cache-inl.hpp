// Textured primitives that may read stale texels, or their own pixels. Each texel is read through the texture cache in
// the chip's order, and the texels of a row are then shaded as vectors.
#if defined(PSXWORLD_SIMD_THROUGH_CACHE) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_THROUGH_CACHE
#undef PSXWORLD_SIMD_THROUGH_CACHE
#else
#define PSXWORLD_SIMD_THROUGH_CACHE
#endif

#include "gpu/detail/shapes.hpp"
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
    void draw(const Shape& shape, const DrawSettings& settings, Opcode opcode, bool dither) {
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

        /// The whole part at a vector of pixels from (x, y).
        HWY_INLINE Pixels at(int x, int y) const {
            const Ints even = ints(static_cast<std::int32_t>(origin_ + step_x_ * x + step_y_ * y)) + even_lanes_;
            const Ints odd = even + ints(static_cast<std::int32_t>(step_x_));
            return high_bytes(
                hn::OddEven(hn::BitCast(PixelLanes(), odd), hn::BitCast(PixelLanes(), hn::ShiftRight<16>(even))));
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
                const Pixels texel = hn::LoadU(d, &texels_[pixel]);
                const Pixels front = modulate(d, texel, primitive.r.at(x, row.y), primitive.g.at(x, row.y),
                                              primitive.b.at(x, row.y), from_four(kDitherBiases[phase]));
                output.put(primitive.blend_mode, texel, front, cover_of(d, pixels(end - pixel)),
                           &state_.vram.at(x, row.y));
            }
        }
    }

    /// Fills lines_, entries_ and bits_.
    HWY_INLINE void locate(const Primitive& primitive, const Row& row) {
        const PixelLanes d;
        const TextureWindow window = raster_.window;
        const TextureDepth depth = primitive.mode.depth();
        const int shift = texel_shift(depth);
        for (int x = row.left; x < row.right; x += kPixelLanes) {
            const Pixels u = hn::OrAnd(pixels(window.u(0)), primitive.u.at(x, row.y), pixels(~window.mask_u()));
            const Pixels v = hn::OrAnd(pixels(window.v(0)), primitive.v.at(x, row.y), pixels(~window.mask_v()));
            const Pixels line =
                (pixels(primitive.mode.page_x() / TextureCache::kLineWidth) + hn::ShiftRightSame(u, shift + 2)) &
                pixels(255);
            // As TextureCache::entry_for().
            const Pixels entry = depth == TextureDepth::k4Bit ? hn::OrAnd(hn::ShiftLeft<2>(v), line, pixels(3))
                                                              : hn::OrAnd(hn::ShiftLeft<3>(v), line, pixels(7));
            hn::Store(hn::ShiftLeft<8>(v) | line, d, &lines_[x - row.left]);
            hn::Store(entry & pixels(255), d, &entries_[x - row.left]);
            hn::Store(hn::ShiftLeftSame(u, 4 - shift) & pixels(63), d, &bits_[x - row.left]);
        }
    }

    /// Fills texels_ from `first` up to at most `end`, and returns how far it came. It stops early at a pixel that has
    /// to read row `y`, which is being drawn, because that pixel must see the pixels before it.
    HWY_INLINE int read_texels(DrawMode mode, int y, int first, int end) {
        State& state = state_;
        const std::uint32_t first_tag = TextureCache::tag_of(0, mode.page_y());
        const std::size_t drawn_row = (y & (kVramHeight - 1)) - mode.page_y();
        const std::uint16_t* const page = state.vram.row(mode.page_y()).data();
        const bool enabled = texture_cache_.enabled();
        int pixel = first;
        for (; pixel < end; ++pixel) {
            const std::size_t line = lines_[pixel];
            const auto tag = static_cast<std::uint32_t>(first_tag + line);
            TextureCache::Entry& cached = state.texture_cache.entries[entries_[pixel]];
            std::uint64_t bits = 0;
            std::memcpy(&bits, cached.halfwords.data(), sizeof bits);
            if (cached.tag != tag) {
                if (line >> 8 == drawn_row && pixel > first) {
                    break;
                }
                std::memcpy(&bits, page + (line >> 8) * Vram::kPitch + (line & 255) * TextureCache::kLineWidth,
                            sizeof bits);
                if (enabled) {
                    cached.tag = tag;
                    std::memcpy(cached.halfwords.data(), &bits, sizeof bits);
                }
            }
            texels_[pixel] = static_cast<std::uint16_t>(bits >> bits_[pixel]);
        }
        if (const int colors = palette_size(mode.depth()); colors > 0) {
            for (int index = first; index < pixel; ++index) {
                texels_[index] = state.palette.colors[texels_[index] & (colors - 1)];
            }
        }
        return pixel;
    }

    using RowOfPixels = std::array<std::uint16_t, kVramWidth + 32>;

    State& state_;
    const RasterState& raster_;
    const LazyTextureCache& texture_cache_;
    alignas(64) RowOfPixels lines_{};    ///< each texel's tag, less the page's first row's
    alignas(64) RowOfPixels entries_{};  ///< its entry of the cache
    alignas(64) RowOfPixels bits_{};     ///< its lowest bit in the line
    alignas(64) RowOfPixels texels_{};
};

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
