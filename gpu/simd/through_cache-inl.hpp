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
        const Primitive primitive{color(&Vertex::r),
                                  color(&Vertex::g),
                                  color(&Vertex::b),
                                  shape.plane(&Vertex::u),
                                  shape.plane(&Vertex::v),
                                  settings.draw.mode,
                                  blend_of(opcode, settings.draw.mode),
                                  dither && !opcode.raw_texture()};
        shape.for_each_row(raster_.area, [&](const Row& row) {
            if (!settings.skips(row.y)) {
                draw_row(primitive, row);
            }
        });
    }

private:
    struct Primitive {
        Plane r, g, b, u, v;
        DrawMode mode;
        int blend_mode;
        bool dither;
    };

    /// The attribute at a vector of pixels from (x, y), with its 8 whole bits at the top of each lane.
    static HWY_INLINE Ints along_row(const Plane& plane, int x, int y) {
        constexpr int kToTop = 24 - kFractionBits;
        const auto at_top = [](std::int64_t value) { return static_cast<std::int32_t>(value << kToTop); };
        return ints(at_top(plane.origin + plane.step_x * x + plane.step_y * y)) +
               ints(at_top(plane.step_x)) * lane_numbers(IntLanes());
    }

    static HWY_INLINE Pixels values_along_row(const Plane& plane, int x, int y) {
        const PixelLanes d;
        if (plane.step_x == 0) {
            return pixels(plane.at(x, y));
        }
        return hn::ShiftRight<8>(hn::ConcatOdd(d, hn::BitCast(d, along_row(plane, x + kIntLanes, y)),
                                               hn::BitCast(d, along_row(plane, x, y))));
    }

    HWY_NOINLINE void draw_row(const Primitive& primitive, const Row& row) {
        for (int x = row.left; x < row.right;) {
            const int count = read_texels(primitive, x, row.y, std::min(kPixelLanes, row.right - x));
            const PixelLanes d;
            const int phase = (primitive.dither ? kDitherOn : 0) | (row.y & 3) << 2 | (x & 3);
            const Pixels texel = hn::Load(d, texels_.data());
            const Pixels front =
                modulate(d, texel, values_along_row(primitive.r, x, row.y), values_along_row(primitive.g, x, row.y),
                         values_along_row(primitive.b, x, row.y), from_four(kDitherBiases[phase]));
            TexelOutput<PixelLanes>(raster_).put(primitive.blend_mode, texel, front, first_lanes(d, count),
                                                 &state_.vram.at(x, row.y));
            x += count;
        }
    }

    /// Fills texels_ for at most `most` pixels from (left, y), and returns how many. It stops early at a pixel that has
    /// to read the row that is being drawn, because that pixel must see the pixels before it.
    HWY_INLINE int read_texels(const Primitive& primitive, int left, int y, int most) {
        const PixelLanes d;
        const TextureWindow window = raster_.window;
        const TextureDepth depth = primitive.mode.depth();
        const int shift = texel_shift(depth);
        const Pixels u =
            hn::OrAnd(pixels(window.u(0)), values_along_row(primitive.u, left, y), pixels(~window.mask_u()));
        const Pixels v =
            hn::OrAnd(pixels(window.v(0)), values_along_row(primitive.v, left, y), pixels(~window.mask_v()));
        const Pixels column = (pixels(primitive.mode.page_x()) + hn::ShiftRightSame(u, shift)) & pixels(kVramWidth - 1);
        const Pixels line = hn::ShiftRight<2>(column);
        // As TextureCache::entry_for().
        const Pixels entry = depth == TextureDepth::k4Bit ? hn::OrAnd(hn::ShiftLeft<2>(v), line, pixels(3))
                                                          : hn::OrAnd(hn::ShiftLeft<3>(v), line, pixels(7));
        alignas(64) std::array<std::uint16_t, kPixelLanes> us, columns, lines, entries;
        hn::Store(u, d, us.data());
        hn::Store(column, d, columns.data());
        hn::Store(hn::ShiftLeft<8>(v) | line, d, lines.data());
        hn::Store(entry & pixels(255), d, entries.data());

        const std::uint32_t first_tag = TextureCache::tag_of(0, primitive.mode.page_y());
        const bool enabled = texture_cache_.enabled();
        TextureCache::Entry uncached;
        int count = 0;
        for (; count < most; ++count) {
            TextureCache::Entry& cached = enabled ? state_.texture_cache.entries[entries[count]] : uncached;
            const std::uint32_t tag = first_tag + lines[count];
            if (cached.tag != tag || !enabled) {
                if (TextureCache::Entry{tag}.y() == (y & (kVramHeight - 1)) && count > 0) {
                    break;
                }
                cached = read_cache_line(state_.vram, tag);
            }
            texels_[count] = cached.halfwords[columns[count] % TextureCache::kLineWidth];
        }
        if (depth != TextureDepth::k15Bit) {
            const TexturePlacement texture(primitive.mode, window);
            for (int lane = 0; lane < count; ++lane) {
                texels_[lane] = state_.palette.colors[texture.value_in(texels_[lane], us[lane])];
            }
        }
        return count;
    }

    State& state_;
    const RasterState& raster_;
    const LazyTextureCache& texture_cache_;
    alignas(64) std::array<std::uint16_t, kPixelLanes> texels_{};
};

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
