// Rectangles: decodes each command, takes it through the caches, and chooses how its pixels are drawn.
#if defined(PSXWORLD_SIMD_RECTANGLES) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_RECTANGLES
#undef PSXWORLD_SIMD_RECTANGLES
#else
#define PSXWORLD_SIMD_RECTANGLES
#endif

#include "gpu/simd/lazy_palette_cache.hpp"
#include "gpu/simd/lazy_texture_cache.hpp"
#include "gpu/simd/sprites-inl.hpp"
#include "gpu/simd/through_cache-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

template <bool Plain>
PSXWORLD_NOINLINE void draw_flat_rectangle(const RasterState& raster, Vram& vram, const Box box, std::uint16_t pixel,
                                           int blend_mode) {
    const Output<Plain> output(blend_mode, raster);
    const int step = 1 << raster.row_shift();
    for (int y = raster.first_drawn(box.top); y < box.bottom; y += step) {
        output.put_row(box.width(), pixels(pixel), vram.row(y).data() + box.left);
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
            const auto draw_flat =
                is_plain(blend_mode, raster_) ? &draw_flat_rectangle<true> : &draw_flat_rectangle<false>;
            draw_flat(raster_, vram_, box, pixel_of(words[0]), blend_mode);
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
    PSXWORLD_NOINLINE bool draw_if_texels_at_risk(std::span<const std::uint32_t> words, const Box target) {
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
    PSXWORLD_NOINLINE std::size_t draw_tiles(std::span<const std::uint32_t> words) {
        // As Rectangle::decode(), less what these sprites do not need. A size of zero stands for a fourth word.
        static constexpr std::array<std::uint32_t, 4> kSizes{0, 0x10001, 0x80008, 0x100010};
        const RasterState raster = raster_;
        const DrawMode mode = mode_;
        Vram& vram = vram_;
        const std::uint32_t* next = words.data();
        const std::uint32_t* const end = next + words.size();
        const std::uint32_t* last = nullptr;
        while (next != end && (*next >> 24 & 0xE4) == 0x64) {
            std::uint32_t size = kSizes[*next >> 27 & 3];
            const std::ptrdiff_t length = size == 0 ? 4 : 3;
            if (length > end - next) {
                break;
            }
            if (size == 0) {
                size = next[3] & 0x01FF03FF;
            }
            const int width = static_cast<int>(size & 0xFFFF), height = static_cast<int>(size >> 16);
            const int u = static_cast<int>(next[2] & 255), v = static_cast<int>(next[2] >> 8 & 255);
            const PaletteAddress address = PaletteAddress::of(next[2]);
            if (u + width > 256 || v + height > 256 || raster.may_touch(address.x(), address.y(), 16, 1)) {
                break;
            }
            last = std::exchange(next, next + length);
            const int left = signed_11(last[1] + raster.offset.x());
            const int top = signed_11((last[1] >> 16) + raster.offset.y());
            Box box{left, top, left + width, top + height};
            if (HWY_UNLIKELY(!raster.area.holds(box))) {
                box = box.within(raster.area);
                if (box.empty()) {
                    continue;
                }
            }
            const SpriteRows rows = SpriteRows::of(vram, mode, raster.skipped, box, u - left, v - top);
            const std::uint16_t* const palette = &vram.at(address.x(), address.y());
            const std::uint32_t color = (*last & 0x01000000) != 0 ? kNeutralColor : *last & 0xFFFFFF;
            if (Opcode::of(*last).semi_transparent() && blends_any(palette)) {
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
