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

/// Rows are prepared this many at a time.
inline constexpr int kBandRows = 64;

struct alignas(64) RowValues : std::array<std::int32_t, kBandRows> {
    HWY_INLINE void put(int row, Ints values) { hn::Store(values, IntLanes(), data() + row); }
};

/// An attribute at the first pixel of each row, in the two parts of a Split, as pairs.
struct RowStarts {
    RowValues coarse, fine;

    /// In 8.12.
    std::size_t at(int row) const { return (coarse[row] & 0xFFFF) << 4 | (fine[row] & 15); }

    /// `x` and `y` are from the anchor.
    HWY_INLINE void put(int row, const Planes& plane, std::size_t triangle, Ints x, Ints y) {
        const Ints from_anchor = ints(plane.step_x[triangle]) * x + ints(plane.step_y[triangle]) * y;
        const Pixels steps = hn::BitCast(PixelLanes(), pairs_of(hn::ShiftRight<4>(from_anchor)));
        coarse.put(row, hn::BitCast(IntLanes(), from_pair(plane.start[triangle]) + steps));
        fine.put(row, pairs_of(from_anchor & ints(15)));
    }
};

/// Some rows of a triangle, to be taken one at a time.
struct Band {
    int count;
    RowValues widths;   ///< pairs
    RowValues targets;  ///< pixels from the start of VRAM
    RowValues phases;   ///< see dither_table()
    RowStarts reds, greens, blues, us, vs;

    int width(int row) const { return widths[row] & 0xFFFF; }

    /// Takes the rows from `first` on, and returns the row after them.
    template <bool Gouraud, bool Textured>
    PSXWORLD_NOINLINE int find(const RasterState& raster, const TriangleBatch& batch, std::size_t triangle, int first) {
        const SpanFinder finder(raster);
        const int shift = raster.row_shift();
        const int rows = std::min(kBandRows, (batch.end_row[triangle] - first + shift) >> shift);
        for (int row = 0; row < rows; row += kIntLanes) {
            const auto [y, left, width] = finder.from(batch, triangle, first + (row << shift));
            widths.put(row, pairs_of(width));
            targets.put(
                row, dot_halves(y & ints(kVramHeight - 1), ints(Vram::kPitch)) + hn::Min(left, ints(kVramWidth - 1)));
            if constexpr (Gouraud || Textured) {
                phases.put(row, (ints(batch.dither[triangle]) & ints(kDitherOn)) | hn::ShiftLeft<2>(y & ints(3)) |
                                    (left & ints(3)));
            }
            const Ints across = left - ints(batch.left[triangle]), down = y - ints(batch.anchor_y[triangle]);
            if constexpr (Gouraud) {
                reds.put(row, batch.r, triangle, across, down);
                greens.put(row, batch.g, triangle, across, down);
                blues.put(row, batch.b, triangle, across, down);
            }
            if constexpr (Textured) {
                us.put(row, batch.u, triangle, across, down);
                vs.put(row, batch.v, triangle, across, down);
            }
        }
        count = rows;
        return first + (rows << shift);
    }
};

/// One attribute along the rows of a triangle.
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
            across_ = {across_.value(), hn::AndNot(across_.fine, pixels(15))};
        }
    }

    HWY_INLINE void start(const RowStarts& starts, int row) {
        const Pixels coarse = from_pair(starts.coarse[row]) + across_.coarse, fine = from_pair(starts.fine[row]);
        if constexpr (kWholeStride) {
            now_.coarse = add_one_where_above(coarse, fine, across_.fine);
        } else {
            now_ = {coarse, fine + across_.fine};
        }
    }

    /// The next vector of the row, in 8.8.
    HWY_INLINE Pixels next() {
        const Pixels value = kWholeStride ? now_.coarse : now_.value();
        now_ = {now_.coarse + stride_.coarse, now_.fine + stride_.fine};
        return value;
    }

private:
    /// Sixteen steps leave nothing in the fine part. Then across_.fine is the most that can be added to it with no
    /// carry.
    static constexpr bool kWholeStride = kPixelLanes % 16 == 0;

    static HWY_INLINE Split steps(const Planes& plane, std::size_t triangle, Pixels count) {
        return {from_pair(plane.coarse_x[triangle]) * count, (from_pair(plane.fine[triangle]) & pixels(15)) * count};
    }

    Split across_, stride_, now_;
};

template <bool Plain>
PSXWORLD_NOINLINE void draw_flat_rows(const RasterState& raster, Vram& vram, const TriangleBatch& batch,
                                      std::size_t triangle) {
    const Output<Plain> output(batch.blend[triangle], raster);
    const Pixels color = pixels(pixel_of(batch.color[0][triangle]));
    Band band;
    for (int first = batch.first_row[triangle]; first < batch.end_row[triangle];) {
        first = band.find<false, false>(raster, batch, triangle, first);
        for (int row = 0, count = band.count; row < count; ++row) {
            output.put_row(band.width(row), color, vram.row(0).data() + band.targets[row]);
        }
    }
}

template <bool Plain>
PSXWORLD_NOINLINE void draw_shaded_rows(const RasterState& raster, Vram& vram, const TriangleBatch& batch,
                                        std::size_t triangle) {
    Band band;
    for (int first = batch.first_row[triangle]; first < batch.end_row[triangle];) {
        first = band.find<true, false>(raster, batch, triangle, first);
        const Output<Plain> output(batch.blend[triangle], raster);
        Ramp r(batch.r, triangle, kColorMidpoint), g(batch.g, triangle, kColorMidpoint),
            b(batch.b, triangle, kColorMidpoint);
        for (int row = 0, count = band.count; row < count; ++row) {
            const Pixels dither = from_four(kDitherOffsets[band.phases[row]]);
            r.start(band.reds, row);
            g.start(band.greens, row);
            b.start(band.blues, row);
            std::uint16_t* to = vram.row(0).data() + band.targets[row];
            int width = band.width(row);
            for (; width > kPixelLanes; width -= kPixelLanes, to += kPixelLanes) {
                output.put(quantize(r.next(), g.next(), b.next(), dither), to);
            }
            output.put_first(width, quantize(r.next(), g.next(), b.next(), dither), to);
        }
    }
}

inline void draw_untextured_rows(Vram& vram, const RasterState& raster, const TriangleBatch& batch,
                                 std::size_t triangle) {
    static constexpr std::array kDrawers{&draw_flat_rows<false>, &draw_flat_rows<true>, &draw_shaded_rows<false>,
                                         &draw_shaded_rows<true>};
    kDrawers[(batch.opcode(triangle).gouraud() ? 2 : 0) + (is_plain(batch.blend[triangle], raster) ? 1 : 0)](
        raster, vram, batch, triangle);
}

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
