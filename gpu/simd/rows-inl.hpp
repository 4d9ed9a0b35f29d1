// Large triangles are drawn a row at a time, with each attribute stepped along it. Here are the untextured ones.
#if defined(PSXWORLD_SIMD_ROWS) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_ROWS
#undef PSXWORLD_SIMD_ROWS
#else
#define PSXWORLD_SIMD_ROWS
#endif

#include "gpu/simd/pixels-inl.hpp"
#include "gpu/simd/setup-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

/// An attribute at the first pixel of each span, in 8.12.
HWY_INLINE Ints starts_of(const Planes& plane, const TriangleBatch& batch, std::size_t triangle, const Spans& spans) {
    return ints((plane.start[triangle] & 0xFFFF) << 4) +
           ints(plane.step_x[triangle]) * (spans.left - ints(batch.left[triangle])) +
           ints(plane.step_y[triangle]) * (spans.y - ints(batch.anchor_y[triangle]));
}

/// The same in the two parts of a Split, as pairs.
struct RowStarts {
    alignas(64) std::array<std::int32_t, kIntLanes> coarse, fine;

    HWY_INLINE explicit RowStarts(Ints starts) {
        hn::Store(pairs_of(hn::ShiftRight<4>(starts)), IntLanes(), coarse.data());
        hn::Store(pairs_of(starts & ints(15)), IntLanes(), fine.data());
    }
};

HWY_INLINE Ints targets_of(const Spans& spans) {
    return dot_halves(spans.y & ints(kVramHeight - 1), ints(Vram::kPitch)) + hn::Min(spans.left, ints(kVramWidth - 1));
}

/// What shading needs for each of a vector of rows.
struct Band {
    SpanList spans;
    RowStarts reds, greens, blues;
    alignas(64) std::array<std::int32_t, kIntLanes> targets;  ///< pixels from the start of VRAM
    alignas(64) std::array<std::int32_t, kIntLanes> phases;   ///< see dither_table()

    HWY_INLINE Band(const TriangleBatch& batch, std::size_t triangle, const Spans& lanes)
        : spans(lanes),
          reds(starts_of(batch.r, batch, triangle, lanes)),
          greens(starts_of(batch.g, batch, triangle, lanes)),
          blues(starts_of(batch.b, batch, triangle, lanes)) {
        hn::Store(targets_of(lanes), IntLanes(), targets.data());
        hn::Store(
            ints(batch.dither[triangle] & kDitherOn) | hn::ShiftLeft<2>(lanes.y & ints(3)) | (lanes.left & ints(3)),
            IntLanes(), phases.data());
    }
};

/// One color channel along the rows of a triangle.
class Ramp {
public:
    /// Every value that next() gives is less by `origin`.
    HWY_INLINE Ramp(const Planes& plane, std::size_t triangle, int origin = 0)
        : across_(steps(plane, triangle, lane_numbers(PixelLanes()))),
          stride_(steps(plane, triangle, pixels(kPixelLanes))),
          now_(across_) {
        across_.coarse = across_.coarse - pixels(origin);
        if constexpr (kWholeStride) {
            stride_.coarse = stride_.value();
        }
    }

    HWY_INLINE void start(const RowStarts& starts, int row) {
        now_ = {from_pair(starts.coarse[row]) + across_.coarse, from_pair(starts.fine[row]) + across_.fine};
        if constexpr (kWholeStride) {
            now_.coarse = now_.value();
        }
    }

    /// The next vector of the row, in 8.8.
    HWY_INLINE Pixels next() {
        const Pixels value = kWholeStride ? now_.coarse : now_.value();
        now_ = {now_.coarse + stride_.coarse, now_.fine + stride_.fine};
        return value;
    }

private:
    /// Sixteen steps leave nothing in the fine part.
    static constexpr bool kWholeStride = kPixelLanes % 16 == 0;

    static HWY_INLINE Split steps(const Planes& plane, std::size_t triangle, Pixels count) {
        return {from_pair(plane.coarse_x[triangle]) * count, pixels(plane.step_x[triangle] & 15) * count};
    }

    Split across_, stride_, now_;
};

template <bool Plain>
HWY_NOINLINE void draw_flat_rows(Vram& vram, const RasterState& raster, const TriangleBatch& batch,
                                 std::size_t triangle) {
    const auto output = Output<Plain>::of(raster, batch.blend[triangle]);
    const Pixels color = pixels(pixel_of(batch.color[0][triangle]));
    const int end_row = batch.end_row[triangle];
    for (int first = batch.first_row[triangle]; first < end_row; first += kIntLanes) {
        const Spans lanes = spans_of(batch, triangle, raster, first);
        const SpanList spans(lanes);
        alignas(64) std::array<std::int32_t, kIntLanes> targets;
        hn::Store(targets_of(lanes), IntLanes(), targets.data());
        const int count = std::min(kIntLanes, end_row - first);
        for (int row = 0; row < count; ++row) {
            output.put_row(spans.width[row], color, vram.row(0).data() + targets[row]);
        }
    }
}

template <bool Plain>
HWY_NOINLINE void draw_shaded_rows(Vram& vram, const RasterState& raster, const TriangleBatch& batch,
                                   std::size_t triangle) {
    const auto output = Output<Plain>::of(raster, batch.blend[triangle]);
    Ramp r(batch.r, triangle, kColorMidpoint), g(batch.g, triangle, kColorMidpoint),
        b(batch.b, triangle, kColorMidpoint);
    const int end_row = batch.end_row[triangle];
    for (int first = batch.first_row[triangle]; first < end_row; first += kIntLanes) {
        const Band band(batch, triangle, spans_of(batch, triangle, raster, first));
        const int count = std::min(kIntLanes, end_row - first);
        for (int row = 0; row < count; ++row) {
            const Pixels dither = from_four(kDitherOffsets[band.phases[row]]);
            r.start(band.reds, row);
            g.start(band.greens, row);
            b.start(band.blues, row);
            std::uint16_t* to = vram.row(0).data() + band.targets[row];
            int width = band.spans.width[row];
            for (; width > kPixelLanes; width -= kPixelLanes, to += kPixelLanes) {
                output.put(quantize(r.next(), g.next(), b.next(), dither), to);
            }
            output.put_first(width, quantize(r.next(), g.next(), b.next(), dither), to);
        }
    }
}

inline void draw_untextured_rows(Vram& vram, const RasterState& raster, const TriangleBatch& batch,
                                 std::size_t triangle) {
    const bool plain = is_plain(raster, batch.blend[triangle]);
    if (batch.opcode(triangle).gouraud()) {
        (plain ? draw_shaded_rows<true> : draw_shaded_rows<false>)(vram, raster, batch, triangle);
    } else {
        (plain ? draw_flat_rows<true> : draw_flat_rows<false>)(vram, raster, batch, triangle);
    }
}

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
