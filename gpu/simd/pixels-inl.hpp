// The arithmetic of one pixel, on a vector of them: interpolation, modulation, dither, blending and the mask.
#if defined(PSXWORLD_SIMD_PIXELS) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_PIXELS
#undef PSXWORLD_SIMD_PIXELS
#else
#define PSXWORLD_SIMD_PIXELS
#endif

#include "gpu/simd/lanes-inl.hpp"
#include "gpu/simd/raster_state.hpp"
#include "gpu/simd/triangle_batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

/// An attribute in the two parts that Planes describes.
struct Split {
    Pixels coarse, fine;

    /// In 8.8.
    HWY_INLINE Pixels value() const { return coarse + shift_right_signed<4>(fine); }
};

/// Twice a texel times a color is clamped to 13 bits by two saturating steps: adding this, with the dither, and taking
/// it away.
inline constexpr int kClampBias = 0xE080;
/// What a dither of one adds to that product.
inline constexpr int kDitherUnit = 32;

/// For each dither phase, `lane_for` the dither of four pixels from there.
template <class Function>
consteval std::array<std::uint64_t, 2 * kDitherOn> dither_table(Function lane_for) {
    return table_of<std::uint64_t, 2 * kDitherOn>([lane_for](int phase) {
        std::uint64_t four = 0;
        for (int lane = 0; lane < 4; ++lane) {
            const int dither = phase < kDitherOn ? 0 : kDither[phase >> 2 & 3][(phase + lane) & 3];
            four |= static_cast<std::uint64_t>(lane_for(dither)) << 16 * lane;
        }
        return four;
    });
}

inline constexpr auto kDitherBiases = dither_table([](int dither) { return kClampBias + kDitherUnit * dither; });
inline constexpr auto kDitherOffsets = dither_table([](int dither) { return dither * 256 & 0xFFFF; });

/// A pixel without its mask bit, from twice the products of texel and color. `bias` is kClampBias plus the dither.
template <class D, class V = hn::Vec<D>>
HWY_INLINE V pack_products(D d, V red, V green, V blue, V bias) {
    const auto clamped = [&](V product)
                             HWY_ATTR { return hn::SaturatedSub(hn::SaturatedAdd(product, bias), all(d, kClampBias)); };
    return hn::OrAnd(hn::OrAnd(hn::ShiftRight<8>(clamped(red)), hn::ShiftRight<3>(clamped(green)), all(d, 0x03E0)),
                     hn::ShiftLeft<2>(clamped(blue)), all(d, 0x7C00));
}

/// Texels times colors that are given doubled.
template <class D, class V = hn::Vec<D>>
HWY_INLINE V modulate_flat(D d, V texel, V r, V g, V b, V bias) {
    const V five_bits = all(d, 31);
    return pack_products(d, (texel & five_bits) * r, (hn::ShiftRight<5>(texel) & five_bits) * g,
                         (hn::ShiftRight<10>(texel) & five_bits) * b, bias);
}

/// Texels times the whole parts of 8.8 colors.
HWY_INLINE Pixels modulate(Pixels texel, Pixels r, Pixels g, Pixels b, Pixels bias) {
    const Pixels doubled = pixels(0x3E00);
    return pack_products(PixelLanes(), multiply_high_bytes(r, hn::ShiftLeft<9>(texel) & doubled),
                         multiply_high_bytes(g, hn::ShiftLeft<4>(texel) & doubled),
                         multiply_high_bytes(b, hn::ShiftRight<1>(texel) & doubled), bias);
}

/// Taking this from an 8.8 color makes it signed, so that one saturating addition both dithers and clamps it.
inline constexpr int kColorMidpoint = 0x8000;

/// From 8.8 colors less kColorMidpoint, and a signed dither in 8.8.
HWY_INLINE Pixels quantize(Pixels r, Pixels g, Pixels b, Pixels dither) {
    const auto dithered = [dither](Pixels color) HWY_ATTR {
        const SignedLanes d;
        return hn::BitCast(PixelLanes(), hn::SaturatedAdd(hn::BitCast(d, color), hn::BitCast(d, dither)));
    };
    const Pixels midpoints = pixels(0x4210);
    return hn::OrAnd(hn::OrAnd(hn::ShiftRight<11>(dithered(r)), hn::ShiftRight<6>(dithered(g)), pixels(0x03E0)),
                     hn::ShiftRight<1>(dithered(b)), pixels(0x7C00)) ^
           midpoints;
}

/// Without the mask bit. Red and blue lie in different bytes, so byte arithmetic saturates both at once.
template <class D, class V = hn::Vec<D>>
HWY_INLINE V blend(D d, Blend mode, V back, V front) {
    if (mode == Blend::kAverage) {
        return (back & front & all(d, 0x7FFF)) + hn::ShiftRight<1>((back ^ front) & all(d, 0x7BDE));
    }
    if (mode == Blend::kAddQuarter) {
        front = hn::ShiftRight<2>(front) & all(d, 0x1CE7);
    }
    const hn::Repartition<std::uint8_t, D> bytes;
    const V outer = all(d, 0x7C1F);
    const V green = all(d, 0x03E0);
    const auto back_outer = hn::BitCast(bytes, back & outer);
    const auto front_outer = hn::BitCast(bytes, front & outer);
    if (mode == Blend::kSubtract) {
        return hn::BitCast(d, hn::SaturatedSub(back_outer, front_outer)) |
               hn::SaturatedSub(back & green, front & green);
    }
    return hn::BitCast(d, hn::Min(back_outer + front_outer, hn::BitCast(bytes, outer))) |
           hn::Min((back & green) + (front & green), green);
}

template <class D, class V = hn::Vec<D>>
HWY_INLINE hn::Mask<D> has_mask_bit(D d, V pixel) {
    const hn::RebindToSigned<D> as_signed;
    return hn::RebindMask(d, hn::BitCast(as_signed, pixel) < hn::Zero(as_signed));
}

/// Whether pixels are written without a look at what is there.
inline bool is_plain(int blend_mode, const RasterState& raster) {
    return blend_mode == kOpaque && !raster.mask.check();
}

/// The last steps for untextured pixels. `Plain` is only allowed if is_plain().
template <bool Plain>
class Output {
public:
    HWY_INLINE Output(int blend_mode, const RasterState& raster)
        : set_bit_(pixels(raster.set_bit())), check_bit_(pixels(raster.check_bit())), blend_mode_(blend_mode) {}

    HWY_INLINE Pixels over(Pixels back, Pixels front) const {
        if (!Plain && blend_mode_ != kOpaque) {
            front = blend(PixelLanes(), static_cast<Blend>(blend_mode_), back, front);
        }
        front = front ^ set_bit_;
        return Plain ? front : hn::IfThenElse(has_mask_bit(PixelLanes(), back & check_bit_), back, front);
    }

    HWY_INLINE void put(Pixels front, std::uint16_t* to) const {
        const PixelLanes d;
        if constexpr (Plain) {
            prepare_to_store(to);
        }
        hn::StoreU(over(hn::LoadU(d, to), front), d, to);
    }

    HWY_INLINE void put_first(int count, Pixels front, std::uint16_t* to) const {
        const PixelLanes d;
        store_where(d, first_lanes(d, count), over(hn::LoadU(d, to), front), to);
    }

    HWY_INLINE void put_row(int count, Pixels front, std::uint16_t* to) const {
        if (Plain && count >= kPixelLanes) {
            // The last vector overlaps the one before, so that nothing has to be read.
            std::uint16_t* const last = to + count - kPixelLanes;
            for (; to < last; to += kPixelLanes) {
                put(front, to);
            }
            put(front, last);
            return;
        }
        for (; count > kPixelLanes; count -= kPixelLanes, to += kPixelLanes) {
            put(front, to);
        }
        put_first(count, front, to);
    }

private:
    Pixels set_bit_, check_bit_;
    int blend_mode_;
};

/// The last steps for textured pixels.
template <class D>
class TexelOutput {
public:
    HWY_INLINE explicit TexelOutput(const RasterState& raster) : mask_(raster.mask) {}

    /// `front` is the texel, modulated or not. `cover` is from cover_of().
    HWY_INLINE void put(int blend_mode, hn::Vec<D> texel, hn::Vec<D> front, hn::Vec<D> cover, std::uint16_t* to) const {
        const D d;
        const auto back = hn::LoadU(d, to);
        if (blend_mode != kOpaque) {
            front =
                hn::IfThenElse(has_mask_bit(d, texel), blend(d, static_cast<Blend>(blend_mode), back, front), front);
        }
        front = hn::OrAnd(front, texel, all(d, kMaskBit));
        if (HWY_UNLIKELY(mask_.bits != 0)) {
            front = front | all(d, mask_.set() ? kMaskBit : 0);
            cover = hn::SaturatedSub(cover, back & all(d, mask_.check() ? kMaskBit : 0));
        }
        store_unless_zero(d, hn::Min(texel, cover), front, to);
    }

private:
    MaskSetting mask_;
};

/// A number below kMaskBit in each of the first `width` lanes, and zero in the others.
template <class D>
HWY_INLINE hn::Vec<D> cover_of(D d, hn::Vec<D> width) {
    return hn::SaturatedSub(width, lane_numbers(d));
}

inline int blend_of(Opcode opcode, DrawMode mode) {
    return opcode.semi_transparent() ? static_cast<int>(mode.blend()) : kOpaque;
}

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
