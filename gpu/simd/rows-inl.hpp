// Large untextured triangles, a row at a time. With no texels to fetch there is nothing to queue.
#if defined(PSXWORLD_SIMD_ROWS) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_ROWS
#undef PSXWORLD_SIMD_ROWS
#else
#define PSXWORLD_SIMD_ROWS
#endif

#include <psxworld/gpu/simd/pixels-inl.hpp>
#include <psxworld/gpu/simd/setup-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

template <bool Plain>
HWY_NOINLINE void draw_flat_rows(Vram& vram, const Canvas& canvas, const TriangleBatch& batch, std::size_t triangle) {
    const auto output = Output<Plain>::of(canvas, batch.blend[triangle]);
    const Pixels color = pixels(pixel_of(batch.color[0][triangle]));
    const int end_row = batch.end_row[triangle];
    for (int first = batch.first_row[triangle]; first < end_row; first += kIntLanes) {
        const SpanList spans(spans_of(batch, triangle, canvas, first));
        const int count = std::min(kIntLanes, end_row - first);
        for (int row = 0; row < count; ++row) {
            output.put_row(spans.width[row], color, vram.row(first + row).data() + spans.left[row]);
        }
    }
}

/// One colour channel along the rows of a triangle.
class Ramp {
public:
    HWY_INLINE Ramp(const Planes& plane, std::size_t triangle) {
        const Split step{from_pair(plane.coarse_x[triangle]), from_pair(plane.fine_x[triangle])};
        across_ = {step.coarse * lane_numbers(PixelLanes()), step.fine * lane_numbers(PixelLanes())};
        stride_ = {step.coarse * pixels(kPixelLanes), step.fine * pixels(kPixelLanes)};
        if constexpr (kWholeStride) {
            stride_.coarse = stride_.value();
        }
    }

    /// `coarse` and `fine` are pairs: the channel at the row's first pixel.
    HWY_INLINE void start(std::int32_t coarse, std::int32_t fine) {
        now_ = {from_pair(coarse) + across_.coarse, from_pair(fine) + across_.fine};
        if constexpr (kWholeStride) {
            now_.coarse = now_.value();
        }
    }

    /// In 8.8.
    HWY_INLINE Pixels value() const { return kWholeStride ? now_.coarse : now_.value(); }

    HWY_INLINE void advance() { now_ = {now_.coarse + stride_.coarse, now_.fine + stride_.fine}; }

private:
    /// Sixteen steps leave nothing in the fine part.
    static constexpr bool kWholeStride = kPixelLanes % 16 == 0;

    Split across_, stride_, now_;
};

/// A channel at the first pixel of each span, as pairs.
struct RowStarts {
    alignas(64) std::array<std::int32_t, kIntLanes> coarse, fine;

    HWY_INLINE explicit RowStarts(const Split& split) {
        hn::Store(hn::BitCast(IntLanes(), split.coarse), IntLanes(), coarse.data());
        hn::Store(hn::BitCast(IntLanes(), split.fine), IntLanes(), fine.data());
    }
};

/// For quantise(): four pixels' worth of the dither's positive part (`Sign` 1) or its negative part (-1), from each of
/// the 16 places in the matrix. The first 16 entries are for no dither.
template <int Sign>
inline constexpr auto kDitherRows = table_of<std::uint64_t, 32>([](int entry) {
    std::uint64_t four = 0;
    for (int lane = 0; lane < 4 && entry >= 16; ++lane) {
        four |= static_cast<std::uint64_t>(std::max(Sign * kDither[entry >> 2 & 3][(entry + lane) & 3], 0))
                << (16 * lane + 8);
    }
    return four;
});

template <bool Plain>
HWY_NOINLINE void draw_shaded_rows(Vram& vram, const Canvas& canvas, const TriangleBatch& batch, std::size_t triangle) {
    const PixelLanes d;
    const hn::Repartition<std::uint64_t, PixelLanes> fours;
    const auto output = Output<Plain>::of(canvas, batch.blend[triangle]);
    Ramp r(batch.r, triangle), g(batch.g, triangle), b(batch.b, triangle);
    const int end_row = batch.end_row[triangle];
    for (int first = batch.first_row[triangle]; first < end_row; first += kIntLanes) {
        const Spans lanes = spans_of(batch, triangle, canvas, first);
        const SpanList spans(lanes);
        const Pixels x = hn::BitCast(d, pairs_of(lanes.left)) - from_pair(batch.anchor_x[triangle]);
        const Pixels y = hn::BitCast(d, pairs_of(lanes.y)) - from_pair(batch.anchor_y[triangle]);
        const RowStarts reds(interpolate(batch.r, triangle, x, y));
        const RowStarts greens(interpolate(batch.g, triangle, x, y));
        const RowStarts blues(interpolate(batch.b, triangle, x, y));
        alignas(64) std::array<std::int32_t, kIntLanes> phases;
        hn::Store(ints(16 * batch.dither[triangle]) | hn::ShiftLeft<2>(lanes.y & ints(3)) | (lanes.left & ints(3)),
                  IntLanes(), phases.data());

        const int count = std::min(kIntLanes, end_row - first);
        for (int row = 0; row < count; ++row) {
            const Pixels up = hn::BitCast(d, hn::Set(fours, kDitherRows<1>[phases[row]]));
            const Pixels down = hn::BitCast(d, hn::Set(fours, kDitherRows<-1>[phases[row]]));
            r.start(reds.coarse[row], reds.fine[row]);
            g.start(greens.coarse[row], greens.fine[row]);
            b.start(blues.coarse[row], blues.fine[row]);
            std::uint16_t* to = vram.row(first + row).data() + spans.left[row];
            int width = spans.width[row];
            for (; width > kPixelLanes; width -= kPixelLanes, to += kPixelLanes) {
                output.put(quantise(r.value(), g.value(), b.value(), up, down), to);
                r.advance();
                g.advance();
                b.advance();
            }
            output.put_first(width, quantise(r.value(), g.value(), b.value(), up, down), to);
        }
    }
}

inline void draw_by_rows(Vram& vram, const Canvas& canvas, const TriangleBatch& batch, std::size_t triangle) {
    const bool plain = is_plain(canvas, batch.blend[triangle]);
    if (batch.opcode(triangle).gouraud()) {
        (plain ? draw_shaded_rows<true> : draw_shaded_rows<false>)(vram, canvas, batch, triangle);
    } else {
        (plain ? draw_flat_rows<true> : draw_flat_rows<false>)(vram, canvas, batch, triangle);
    }
}

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
