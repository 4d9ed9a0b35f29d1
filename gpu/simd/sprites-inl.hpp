// The pixels of textured rectangles. Their texels lie side by side, so they are loaded as rows, in strips one vector
// wide.
#if defined(PSXWORLD_SIMD_SPRITES) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_SPRITES
#undef PSXWORLD_SIMD_SPRITES
#else
#define PSXWORLD_SIMD_SPRITES
#endif

#include "gpu/simd/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

/// A textured rectangle. Pixel (x, y) shows the texel (u + step_u * x, v + step_v * y), wrapped and through the window.
struct Sprite {
    Vram& vram;
    const RasterState& raster;
    const std::uint16_t* palette;
    DrawMode mode;
    int blend_mode;
    std::uint32_t color;  ///< kNeutralColor if it is raw
    int u, v, step_u, step_v;
};

/// Modulation by one color, with no dither.
template <class D>
class Tint {
public:
    HWY_INLINE explicit Tint(std::uint32_t color)
        : r_(all(D(), 2 * (color & 255))), g_(all(D(), 2 * (color >> 8 & 255))), b_(all(D(), 2 * (color >> 16))) {}

    HWY_INLINE hn::Vec<D> of(hn::Vec<D> texel) const {
        return modulate_flat(D(), texel, r_, g_, b_, all(D(), kClampBias));
    }

private:
    hn::Vec<D> r_, g_, b_;
};

/// Reads the texels of one strip. Most rectangles with 16 colors are tiles and letters, which are narrow, so that
/// depth uses vectors of at most 16 pixels.
template <TextureDepth Depth>
class StripReader;

template <>
class StripReader<TextureDepth::k4Bit> {
public:
    using Lanes = hn::CappedTag<std::uint16_t, 16>;

    HWY_INLINE explicit StripReader(const std::uint16_t* palette) : palette_(palette) {}

    /// Prepares to read from this texel of a row on, and returns the offset of the byte that holds it.
    HWY_INLINE int start_at(int texel) {
        static constexpr auto kBytes = table_of<std::uint16_t, 17>([](int lane) { return lane / 2 * 0x0101; });
        static constexpr auto kLifts = table_of<std::uint16_t, 17>(
            [](int lane) { return kHasWidePermute ? lane % 2 * 4 : 0x1000 >> lane % 2 * 4; });
        bytes_ = hn::LoadU(Lanes(), &kBytes[texel & 1]);
        lifts_ = hn::LoadU(Lanes(), &kLifts[texel & 1]);
        return texel >> 1;
    }

    HWY_INLINE hn::Vec<Lanes> read(const std::uint8_t* from) const {
        const auto packed = hn::LoadDup128(hn::Repartition<std::uint8_t, Lanes>(), from);
        const auto bytes = pick_bytes(packed, bytes_);
        if constexpr (kHasWidePermute) {
            return palette_[bytes >> lifts_];  // The permutation ignores the high bits.
        } else {
            return palette_[hn::ShiftRight<12>(bytes * lifts_)];
        }
    }

private:
    SmallPalette<Lanes> palette_;
    hn::Vec<Lanes> bytes_;  ///< each lane's byte
    hn::Vec<Lanes> lifts_;  ///< the shift, or the factor, that moves the lane's half of that byte into place
};

template <>
class StripReader<TextureDepth::k8Bit> {
public:
    using Lanes = PixelLanes;

    explicit StripReader(const std::uint16_t* palette) : palette_(palette) {}
    static int start_at(int texel) { return texel; }

    HWY_INLINE Pixels read(const std::uint8_t* from) const {
        const Lanes d;
        if constexpr (kHasWidePermute) {
            return look_up_256(palette_, hn::PromoteTo(d, hn::LoadU(hn::Rebind<std::uint8_t, Lanes>(), from)));
        } else {
            return join_groups(d, [&](std::size_t first) HWY_ATTR {
                std::uint64_t indices = 0;
                std::memcpy(&indices, from + first, sizeof indices);
                auto group = hn::Zero(GroupLanes());
#pragma GCC unroll 8
                for (std::size_t lane = 0; lane < 8; ++lane, indices >>= 8) {
                    asm("" : "+r"(indices));  // Or the compiler extracts all first, and runs out of registers.
                    group = hn::InsertLane(group, lane, palette_[indices & 255]);
                }
                return group;
            });
        }
    }

private:
    const std::uint16_t* palette_;
};

template <>
class StripReader<TextureDepth::k15Bit> {
public:
    using Lanes = PixelLanes;

    explicit StripReader(const std::uint16_t* /*palette*/) {}
    static int start_at(int texel) { return 2 * texel; }
    static HWY_INLINE Pixels read(const std::uint8_t* from) {
        return hn::BitCast(Lanes(), hn::LoadU(ByteLanes(), from));
    }
};

/// The rows of a sprite that has no flip, window, wrapping or mask, after clipping.
struct SpriteRows {
    const std::uint8_t* texels;  ///< the page's part of the first row's row of VRAM
    std::uint16_t* pixels;       ///< the first row's first pixel
    int u, width;
    std::size_t step, end;  ///< in pixels of VRAM: from a row to the next, and to the row after the last

    /// `u` and `v` are the texel of pixel (0, 0).
    static HWY_INLINE SpriteRows of(Vram& vram, DrawMode mode, int skipped, const Box& box, int u, int v) {
        const int top = box.top + ((box.top & 1) == skipped ? 1 : 0);
        std::uint16_t* const origin = vram.row(0).data();
        const std::uint16_t* const page = origin + mode.page_y() * Vram::kPitch + mode.page_x();
        return {reinterpret_cast<const std::uint8_t*>(page + static_cast<std::size_t>((v + top) & 255) * Vram::kPitch),
                origin + static_cast<unsigned>((top & (kVramHeight - 1)) * Vram::kPitch + box.left),
                u + box.left,
                box.width(),
                static_cast<std::size_t>(skipped == kNoRowsSkipped ? Vram::kPitch : 2 * Vram::kPitch),
                static_cast<std::size_t>(box.bottom - top) * Vram::kPitch};
    }
};

/// How copy_strips() treats a texel.
enum class Treatment : std::uint8_t {
    kCopied,
    kTinted,   ///< for 16 colors, which are modulated in place of the texels
    kBlended,  ///< tinted, and then blended
};

template <TextureDepth Depth, Treatment Way>
HWY_INLINE void copy_strips(const SpriteRows rows, const std::uint16_t* palette, std::uint32_t color = kNeutralColor,
                            Blend blend_mode = Blend::kAverage) {
    using Lanes = typename StripReader<Depth>::Lanes;
    constexpr int kLanes = static_cast<int>(hn::MaxLanes(Lanes()));
    constexpr bool kTinted = Way != Treatment::kCopied;
    const Lanes d;
    alignas(64) std::array<std::uint16_t, 16> tinted;
    if constexpr (kTinted) {
        for (int first = 0; first < 16; first += kLanes) {
            const auto colors = hn::LoadU(d, palette + first);
            hn::Store(hn::OrAnd(Tint<Lanes>(color).of(colors), colors, all(d, kMaskBit)), d, &tinted[first]);
        }
    }
    StripReader<Depth> reader(palette);
    StripReader<Depth> tinted_reader(kTinted ? tinted.data() : palette);
    int x = 0;
    do {
        const auto covered = first_lanes(d, rows.width - x);
        const std::uint8_t* const from = rows.texels + reader.start_at(rows.u + x);
        tinted_reader.start_at(rows.u + x);
        for (std::size_t row = 0; row < rows.end; row += rows.step) {
            std::uint16_t* const to = rows.pixels + x + row;
            const auto texel = reader.read(from + 2 * row);
            auto front = kTinted ? tinted_reader.read(from + 2 * row) : texel;
            if constexpr (Way == Treatment::kBlended) {
                const auto blended = blend(d, blend_mode, hn::LoadU(d, to), front) | all(d, kMaskBit);
                front = hn::IfThenElse(has_mask_bit(d, texel), blended, front);
            }
            store_visible(d, covered, texel, front, to);
        }
        x += kLanes;
    } while (x < rows.width);
}

/// Only a color whose mask bit is set is blended.
HWY_INLINE bool blends_any(const std::uint16_t* sixteen_colors) {
    const hn::CappedTag<std::uint16_t, 8> d;
    return !hn::AllFalse(d, has_mask_bit(d, hn::LoadU(d, sixteen_colors) | hn::LoadU(d, sixteen_colors + 8)));
}

/// Draws a part of any sprite, strip by strip from the left.
template <TextureDepth Depth>
PSXWORLD_NOINLINE void draw_strips(const Sprite& sprite, const Box& box) {
    using Lanes = typename StripReader<Depth>::Lanes;
    constexpr int kLanes = static_cast<int>(hn::MaxLanes(Lanes()));
    constexpr int kTexelsInRow = kVramWidth << texel_shift(Depth);
    const Lanes d;
    StripReader<Depth> reader(sprite.palette);
    const TexelOutput<Lanes> output(sprite.raster);
    const Tint<Lanes> tint(sprite.color);
    const bool tinted = sprite.color != kNeutralColor;
    const int blend_mode = sprite.blend_mode;
    const TextureWindow window = sprite.raster.window;
    const bool flipped = sprite.step_u < 0;
    const int row_step = sprite.raster.skipped == kNoRowsSkipped ? 1 : 2;
    const int top = box.top + ((box.top & 1) == sprite.raster.skipped ? 1 : 0);
    const int bottom = box.bottom;
    const int step_v = sprite.step_v * row_step;
    const auto* page = reinterpret_cast<const std::uint8_t*>(sprite.vram.row(sprite.mode.page_y()).data());
    // Texels are side by side up to the lowest bit that the window replaces, and up to the edge of VRAM.
    const int period = 1 << std::countr_zero(static_cast<unsigned>(window.mask_u() | 256));

    for (int x = box.left, width = 0; x < box.right; x += width) {
        const int u = window.u(sprite.u + sprite.step_u * x);
        const int first = ((sprite.mode.page_x() << texel_shift(Depth)) + u) & (kTexelsInRow - 1);
        const int run = flipped ? std::min(u & (period - 1), first) + 1
                                : std::min(period - (u & (period - 1)), kTexelsInRow - first);
        width = std::min({kLanes, box.right - x, run});
        const auto cover = cover_of(d, all(d, width));
        const std::uint8_t* const from = page + reader.start_at(flipped ? first - (kLanes - 1) : first);
        std::uint16_t* const to = sprite.vram.row(0).data() + x;
        for (int y = top, v = sprite.v + sprite.step_v * top; y < bottom; y += row_step, v += step_v) {
            auto texel = reader.read(from + static_cast<unsigned>(window.v(v)) * 2 * Vram::kPitch);
            if (flipped) {
                texel = hn::Reverse(d, texel);
            }
            output.put(blend_mode, texel, tinted ? tint.of(texel) : texel, cover,
                       to + static_cast<unsigned>(y & (kVramHeight - 1)) * Vram::kPitch);
        }
    }
}

inline void draw_strips(const Sprite& sprite, const Box& box) {
    switch (sprite.mode.depth()) {
        case TextureDepth::k4Bit:
            return draw_strips<TextureDepth::k4Bit>(sprite, box);
        case TextureDepth::k8Bit:
            return draw_strips<TextureDepth::k8Bit>(sprite, box);
        case TextureDepth::k15Bit:
            return draw_strips<TextureDepth::k15Bit>(sprite, box);
    }
}

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
