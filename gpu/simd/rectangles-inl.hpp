// Rectangles. Their texels lie side by side, so they are loaded as rows, in strips one vector wide.
#if defined(PSXWORLD_SIMD_RECTANGLES) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_RECTANGLES
#undef PSXWORLD_SIMD_RECTANGLES
#else
#define PSXWORLD_SIMD_RECTANGLES
#endif

#include "gpu/simd/fetch-inl.hpp"
#include "gpu/simd/lazy_palette_cache.hpp"
#include "gpu/simd/lazy_texture_cache.hpp"
#include "gpu/simd/pixels-inl.hpp"
#include "gpu/simd/through_cache-inl.hpp"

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
        : r_(all(D(), color & 255)), g_(all(D(), color >> 8 & 255)), b_(all(D(), color >> 16)) {}

    HWY_INLINE hn::Vec<D> of(hn::Vec<D> texel) const { return modulate(D(), texel, r_, g_, b_, all(D(), kClampBias)); }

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
        const auto bytes = hn::TableLookupBytes(packed, bytes_);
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
            alignas(64) std::array<std::uint16_t, kPixelLanes> texels;
            for (int lane = 0; lane < kPixelLanes; ++lane) {
                texels[lane] = palette_[from[lane]];
            }
            return hn::Load(d, texels.data());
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
        return {reinterpret_cast<const std::uint8_t*>(origin + (mode.page_y() + (v + top) % 256) * Vram::kPitch +
                                                      mode.page_x()),
                origin + top % kVramHeight * Vram::kPitch + box.left,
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
            store_where(d, hn::And(covered, texel != hn::Zero(d)), front, to);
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
HWY_NOINLINE void draw_strips(const Sprite& sprite, const Box& box) {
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
        const auto covered = first_lanes(d, width);
        const std::uint8_t* const from = page + reader.start_at(flipped ? first - (kLanes - 1) : first);
        std::uint16_t* const to = sprite.vram.row(0).data() + x;
        for (int y = top, v = sprite.v + sprite.step_v * top; y < bottom; y += row_step, v += step_v) {
            auto texel = reader.read(from + static_cast<unsigned>(window.v(v)) * 2 * Vram::kPitch);
            if (flipped) {
                texel = hn::Reverse(d, texel);
            }
            output.put(blend_mode, texel, tinted ? tint.of(texel) : texel, covered,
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

template <bool Plain>
HWY_NOINLINE void draw_tile(Vram& vram, const RasterState& raster, const Box& box, std::uint16_t pixel,
                            int blend_mode) {
    const auto output = Output<Plain>::of(raster, blend_mode);
    for (int y = box.top; y < box.bottom; ++y) {
        if ((y & 1) != raster.skipped) {
            output.put_row(box.right - box.left, pixels(pixel), vram.row(y).data() + box.left);
        }
    }
}

/// Draws rectangles for as long as the settings stay the same, so that what follows from those is worked out once.
class Rectangles {
public:
    HWY_INLINE Rectangles(State& state, const RasterState& raster, LazyPaletteCache& palette,
                          LazyTextureCache& texture_cache, ThroughCache& through_cache)
        : vram_(state.vram),
          raster_(raster),
          palette_(palette),
          texture_cache_(texture_cache),
          through_cache_(through_cache),
          mode_(state.draw.mode),
          careful_(raster.may_touch_page(mode_) || texture_cache.maybe_stale() ||
                   texture_cache.threatened_by(raster.writable)),
          plain_(!mode_.flip_x() && !mode_.flip_y() && raster.mask.bits == 0 && (raster.window.bits & 0x3FF) == 0 &&
                 raster.area.bottom <= kVramHeight &&
                 mode_.page_x() + (256 >> texel_shift(mode_.depth())) <= kVramWidth) {}

    /// Draws every whole rectangle that `words` begins with, and returns how many words that was.
    HWY_INLINE std::size_t draw_all(std::span<const std::uint32_t> words) {
        std::span<const std::uint32_t> rest = words;
        do {
            const bool tiles = Opcode::of(rest[0]).textured() && plain_ && !careful_ &&
                               mode_.depth() == TextureDepth::k4Bit && palette_.low_follows_vram(raster_);
            std::size_t drawn = tiles ? draw_tiles(rest) : 0;
            if (drawn == 0) {
                draw(rest);
                drawn = length_of(rest[0]);
            }
            rest = rest.subspan(drawn);
        } while (!rest.empty() && rest[0] >> 29 == 3 && length_of(rest[0]) <= rest.size());
        const std::size_t taken = words.size() - rest.size();
        if (!careful_) {
            texture_cache_.log_rectangles(words.first(taken));
        }
        return taken;
    }

private:
    HWY_INLINE void draw(std::span<const std::uint32_t> words) {
        const Rectangle rectangle = Rectangle::decode(words);
        const Opcode opcode = rectangle.opcode;
        if (opcode.textured() && !palette_.try_select(raster_, rectangle.palette, palette_size(mode_.depth()))) {
            palette_.load(rectangle.palette, palette_size(mode_.depth()));
        }
        const int left = signed_11(rectangle.corner.x + raster_.offset.x());
        const int top = signed_11(rectangle.corner.y + raster_.offset.y());
        const Box box = raster_.area.within({left, top, left + rectangle.width, top + rectangle.height});
        if (box.empty()) {
            return;
        }
        const int blend_mode = blend_of(opcode, mode_);
        if (!opcode.textured()) {
            if (HWY_UNLIKELY(careful_) && texture_cache_.threatened_by(box.in_vram())) {
                texture_cache_.prepare_for_write();
            }
            (is_plain(raster_, blend_mode) ? draw_tile<true> : draw_tile<false>)(vram_, raster_, box,
                                                                                 pixel_of(words[0]), blend_mode);
            return;
        }

        if (HWY_UNLIKELY(careful_) && draw_if_texels_at_risk(words, box.in_vram())) {
            return;
        }

        const std::uint32_t color = opcode.raw_texture() ? kNeutralColor : words[0] & 0xFFFFFF;
        const int u = rectangle.corner.u, v = rectangle.corner.v;
        if (plain_ && mode_.depth() != TextureDepth::k4Bit && blend_mode == kOpaque && color == kNeutralColor &&
            std::max(u + rectangle.width, v + rectangle.height) <= 256) {
            const SpriteRows rows = SpriteRows::of(vram_, mode_, raster_.skipped, box, u - left, v - top);
            if (mode_.depth() == TextureDepth::k8Bit) {
                copy_strips<TextureDepth::k8Bit, Treatment::kCopied>(rows, palette_.colors());
            } else {
                copy_strips<TextureDepth::k15Bit, Treatment::kCopied>(rows, nullptr);
            }
            return;
        }
        const int step_u = mode_.flip_x() ? -1 : 1;
        const int step_v = mode_.flip_y() ? -1 : 1;
        const Sprite sprite{vram_,
                            raster_,
                            palette_.colors(),
                            mode_,
                            blend_mode,
                            color,
                            (u | (mode_.flip_x() ? 1 : 0)) - step_u * left,
                            v - step_v * top,
                            step_u,
                            step_v};
        const Box target = box;
        draw_strips(sprite, target);
    }

    /// Returns true, having drawn it through the cache, if the sprite may read stale texels or its own pixels.
    HWY_NOINLINE bool draw_if_texels_at_risk(std::span<const std::uint32_t> words, const Box target) {
        LoggedPrimitive& sprite = texture_cache_.next();
        sprite.is_rectangle = true;
        sprite.words = {words[0], words[1], words[2], words[length_of(words[0]) - 1]};  // the last may be the size
        if (texture_cache_.may_bypass(target, sprite.source())) {
            texture_cache_.commit();
            return false;
        }
        palette_.settle();
        const Rectangle rectangle = Rectangle::decode(sprite.words);
        const DrawRegisters& draw = sprite.settings.draw;
        through_cache_.draw(RectangleShape(rectangle, draw.offset, draw.mode), sprite.settings, rectangle.opcode,
                            false);
        return true;
    }

    /// Tiles and letters come in long runs, so they have a loop of their own. It draws the sprites with 16 colors that
    /// `words` begins with, as long as their palettes can be read from VRAM, and returns how many words that was.
    HWY_NOINLINE std::size_t draw_tiles(std::span<const std::uint32_t> words) {
        const RasterState raster = raster_;
        const DrawMode mode = mode_;
        Vram& vram = vram_;
        const std::uint32_t* next = words.data();
        const std::uint32_t* const end = next + words.size();
        const std::uint32_t* last = nullptr;
        for (; next != end && (*next >> 24 & 0xE4) == 0x64; next += length_of(*next)) {
            if (length_of(*next) > static_cast<std::size_t>(end - next)) {
                break;
            }
            const Rectangle sprite = Rectangle::decode({next, end});
            const int u = sprite.corner.u, v = sprite.corner.v;
            if (std::max(u + sprite.width, v + sprite.height) > 256 ||
                raster.may_touch(sprite.palette.x(), sprite.palette.y(), 16, 1)) {
                break;
            }
            last = next;
            const int left = signed_11(sprite.corner.x + raster.offset.x());
            const int top = signed_11(sprite.corner.y + raster.offset.y());
            const Box box = raster.area.within({left, top, left + sprite.width, top + sprite.height});
            if (box.empty()) {
                continue;
            }
            const SpriteRows rows = SpriteRows::of(vram, mode, raster.skipped, box, u - left, v - top);
            const std::uint16_t* const palette = &vram.at(sprite.palette.x(), sprite.palette.y());
            const std::uint32_t color = sprite.opcode.raw_texture() ? kNeutralColor : *next & 0xFFFFFF;
            if (sprite.opcode.semi_transparent() && blends_any(palette)) {
                copy_strips<TextureDepth::k4Bit, Treatment::kBlended>(rows, palette, color, mode.blend());
            } else if (color != kNeutralColor) {
                copy_strips<TextureDepth::k4Bit, Treatment::kTinted>(rows, palette, color);
            } else {
                copy_strips<TextureDepth::k4Bit, Treatment::kCopied>(rows, palette);
            }
        }
        if (last != nullptr) {
            palette_.defer(PaletteAddress::of(last[2]), 16);
        }
        return next - words.data();
    }

    Vram& vram_;
    const RasterState& raster_;
    LazyPaletteCache& palette_;
    LazyTextureCache& texture_cache_;
    ThroughCache& through_cache_;
    DrawMode mode_;
    bool careful_;  ///< drawing may change the texture page or a cached line, or a line may be stale already
    bool plain_;    ///< the settings allow copy_strips()
};

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
