// Rectangles. Their texels lie side by side, so they are loaded as rows, in strips one vector wide.
#if defined(PSXWORLD_SIMD_RECTANGLES) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_RECTANGLES
#undef PSXWORLD_SIMD_RECTANGLES
#else
#define PSXWORLD_SIMD_RECTANGLES
#endif

#include <psxworld/gpu/simd/fetch-inl.hpp>
#include <psxworld/gpu/simd/pixels-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

/// A textured rectangle. Pixel (x, y) shows the texel (u + step_u * x, v + step_v * y), wrapped and through the window.
struct Sprite {
    Vram& vram;
    const Canvas& canvas;
    const std::uint16_t* palette;
    DrawMode mode;
    int blend_mode;
    std::uint32_t color;  ///< 808080h if it is raw
    int u, v, step_u, step_v;
};

/// Reads the texels of one strip. Most rectangles with 16 colours are tiles and letters, so their vectors are kept
/// short.
template <TextureDepth Depth>
class StripReader;

template <>
class StripReader<TextureDepth::k4Bit> {
public:
    using Lanes = hn::CappedTag<std::uint16_t, 16>;

    HWY_INLINE explicit StripReader(const std::uint16_t* palette) : palette_(palette) {}

    /// Returns the byte of the row at which to read, for this texel of it to come first.
    HWY_INLINE int start_at(int texel) {
        static constexpr auto kBytes = table_of<std::uint16_t, 17>([](int lane) { return lane / 2 * 0x0101; });
        static constexpr auto kLifts =
            table_of<std::uint16_t, 17>([](int lane) { return lane % 2 == 0 ? 0x1000 : 0x0100; });
        bytes_ = hn::LoadU(Lanes(), &kBytes[texel & 1]);
        lifts_ = hn::LoadU(Lanes(), &kLifts[texel & 1]);
        return texel >> 1;
    }

    HWY_INLINE hn::Vec<Lanes> read(const std::uint8_t* from) const {
        const auto packed = hn::LoadDup128(hn::Repartition<std::uint8_t, Lanes>(), from);
        return palette_[hn::ShiftRight<12>(hn::TableLookupBytes(packed, bytes_) * lifts_)];
    }

private:
    SmallPalette<Lanes> palette_;
    hn::Vec<Lanes> bytes_, lifts_;  ///< each lane's byte, and the factor that lifts its half of that to the top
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

/// Colours, blends and writes a vector of texels. If `Plain`, they are copied as they are.
template <class D, bool Plain>
struct SpriteOutput {
    using V = hn::Vec<D>;

    bool modulated;
    int blend_mode;
    V r, g, b, set_bit, check_bit;

    static HWY_INLINE SpriteOutput of(const Sprite& sprite) {
        const D d;
        return {sprite.color != 0x808080,         sprite.blend_mode,          all(d, sprite.color & 255),
                all(d, sprite.color >> 8 & 255),  all(d, sprite.color >> 16), all(d, sprite.canvas.set_bit()),
                all(d, sprite.canvas.check_bit())};
    }

    HWY_INLINE void put(V texel, hn::Mask<D> covered, std::uint16_t* to) const {
        const D d;
        const auto drawn = hn::And(covered, texel != hn::Zero(d));
        if constexpr (Plain) {
            store_where(d, drawn, texel, to);
        } else {
            const V back = hn::LoadU(d, to);
            V front = modulated ? modulate(d, texel, r, g, b, all(d, kClampBias)) : texel;
            if (blend_mode != kOpaque) {
                front = hn::IfThenElse(has_mask_bit(d, texel), blend(d, static_cast<Blend>(blend_mode), back, front),
                                       front);
            }
            front = hn::OrAnd(front, texel, all(d, kMaskBit)) | set_bit;
            hn::StoreU(hn::IfThenElse(hn::AndNot(has_mask_bit(d, back & check_bit), drawn), front, back), d, to);
        }
    }
};

/// Draws a part of the sprite, strip by strip from the left. If `Plain`, there is no flip, window, blend, colour or
/// mask.
template <TextureDepth Depth, bool Plain>
HWY_NOINLINE void draw_strips(const Sprite& sprite, const Box& box) {
    using Lanes = typename StripReader<Depth>::Lanes;
    constexpr int kLanes = static_cast<int>(hn::MaxLanes(Lanes()));
    constexpr int kTexelsInRow = kVramWidth << texel_shift(Depth);
    const Lanes d;
    StripReader<Depth> reader(sprite.palette);
    const auto output = SpriteOutput<Lanes, Plain>::of(sprite);
    const TextureWindow window = Plain ? TextureWindow{} : sprite.canvas.window;
    const bool flipped = !Plain && sprite.step_u < 0;
    const int row_step = sprite.canvas.skipped == kNoRowsSkipped ? 1 : 2;
    const int top = box.top + ((box.top & 1) == sprite.canvas.skipped ? 1 : 0);
    const int bottom = box.bottom;
    const int step_v = sprite.step_v * row_step;
    const auto* page = reinterpret_cast<const std::uint8_t*>(sprite.vram.row(sprite.mode.page_y()).data());
    // Texels are side by side up to the lowest bit that the window replaces, and up to the edge of VRAM.
    const int period = 1 << std::countr_zero(static_cast<unsigned>(window.mask_u() | 256));

    for (int x = box.left, width = 0; x < box.right; x += width) {
        const int u = window.u(sprite.u + sprite.step_u * x);
        const int texel = ((sprite.mode.page_x() << texel_shift(Depth)) + u) & (kTexelsInRow - 1);
        const int run = flipped ? std::min(u & (period - 1), texel) + 1
                                : std::min(period - (u & (period - 1)), kTexelsInRow - texel);
        width = std::min({kLanes, box.right - x, run});
        const auto covered = first_lanes(d, width);
        const std::uint8_t* const from = page + reader.start_at(flipped ? texel - (kLanes - 1) : texel);
        std::uint16_t* const to = sprite.vram.row(0).data() + x;
        for (int y = top, v = sprite.v + sprite.step_v * top; y < bottom; y += row_step, v += step_v) {
            const auto texels = reader.read(from + static_cast<unsigned>(window.v(v)) * 2 * Vram::kPitch);
            output.put(flipped ? hn::Reverse(d, texels) : texels, covered,
                       to + static_cast<unsigned>(y & (kVramHeight - 1)) * Vram::kPitch);
        }
    }
}

template <bool Plain>
HWY_INLINE void draw_strips(const Sprite& sprite, const Box& box) {
    switch (sprite.mode.depth()) {
        case TextureDepth::k4Bit:
            return draw_strips<TextureDepth::k4Bit, Plain>(sprite, box);
        case TextureDepth::k8Bit:
            return draw_strips<TextureDepth::k8Bit, Plain>(sprite, box);
        case TextureDepth::k15Bit:
            return draw_strips<TextureDepth::k15Bit, Plain>(sprite, box);
    }
}

/// Returns true, having drawn it in the reference's order, if the sprite may read pixels that it draws.
HWY_NOINLINE inline bool draw_if_feeding_back(const Sprite& sprite, const Box& box) {
    const auto [left, right] =
        std::minmax({sprite.u + sprite.step_u * box.left, sprite.u + sprite.step_u * (box.right - 1)});
    const auto [top, bottom] =
        std::minmax({sprite.v + sprite.step_v * box.top, sprite.v + sprite.step_v * (box.bottom - 1)});
    if (!box.footprint().meets(sprite.canvas.source_of(sprite.mode, {left, top, right + 1, bottom + 1}))) {
        return false;
    }
    const auto fixed = [](int value) { return static_cast<std::uint32_t>(value) << kFractionBits; };
    for (int y = box.top; y < box.bottom; ++y) {
        for (int x = box.left, end = 0; x < box.right; x = end) {
            end = end_of_safe_run(sprite.canvas, sprite.mode, y, x, box.right,
                                  {fixed(sprite.u + sprite.step_u * x), fixed(sprite.step_u)},
                                  {fixed(sprite.v + sprite.step_v * y), 0});
            draw_strips<false>(sprite, {x, y, end, y + 1});
        }
    }
    return true;
}

template <bool Plain>
HWY_NOINLINE void draw_tile(Vram& vram, const Canvas& canvas, const Box& box, std::uint16_t pixel, int blend_mode) {
    const auto output = Output<Plain>::of(canvas, blend_mode);
    for (int y = box.top; y < box.bottom; ++y) {
        if ((y & 1) != canvas.skipped) {
            output.put_row(box.right - box.left, pixels(pixel), vram.row(y).data() + box.left);
        }
    }
}

HWY_INLINE void draw_rectangle(State& state, const Canvas& canvas, PaletteView& palette,
                               std::span<const std::uint32_t> words) {
    const Rectangle rectangle = Rectangle::decode(words);
    const Opcode opcode = rectangle.opcode;
    const DrawMode mode = state.draw.mode;
    const int colors = opcode.textured() ? palette_size(mode.depth()) : 0;
    if (!palette.try_select(canvas, rectangle.palette, colors)) {
        palette.load(rectangle.palette, colors);
    }
    const int left = signed_11(rectangle.corner.x + canvas.offset.x());
    const int top = signed_11(rectangle.corner.y + canvas.offset.y());
    const Box box = canvas.area.within({left, top, left + rectangle.width, top + rectangle.height});
    if (box.empty()) {
        return;
    }
    const int blend_mode = blend_of(opcode, mode);
    if (!opcode.textured()) {
        (is_plain(canvas, blend_mode) ? draw_tile<true> : draw_tile<false>)(state.vram, canvas, box, pixel_of(words[0]),
                                                                            blend_mode);
        return;
    }

    const int step_u = mode.flip_x() ? -1 : 1;
    const int step_v = mode.flip_y() ? -1 : 1;
    const Sprite sprite{state.vram,
                        canvas,
                        palette.colors(),
                        mode,
                        blend_mode,
                        opcode.raw_texture() ? 0x808080 : words[0] & 0xFFFFFF,
                        (rectangle.corner.u | (mode.flip_x() ? 1 : 0)) - step_u * left,
                        rectangle.corner.v - step_v * top,
                        step_u,
                        step_v};
    if (canvas.may_touch_page(mode) && draw_if_feeding_back(sprite, box)) {
        return;
    }
    if (sprite.color == 0x808080 && blend_mode == kOpaque && step_u > 0 &&
        (canvas.mask.bits | (canvas.window.bits & 0x3FF)) == 0) {
        draw_strips<true>(sprite, box);
    } else {
        draw_strips<false>(sprite, box);
    }
}

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
