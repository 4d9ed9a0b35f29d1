// Triangle set-up, with one triangle in each lane, and the rows that a triangle covers, with one row in each lane.
#if defined(PSXWORLD_SIMD_SETUP) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_SETUP
#undef PSXWORLD_SIMD_SETUP
#else
#define PSXWORLD_SIMD_SETUP
#endif

#include "gpu/simd/lanes-inl.hpp"
#include "gpu/simd/raster_state.hpp"
#include "gpu/simd/triangle_batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

/// Triangles whose rows are on average wider than this are drawn by rows, and the others as chunks.
inline constexpr int kFlatRowWidth = 4;
inline constexpr int kShadedRowWidth = 5;
inline constexpr int kTexturedRowWidth = 16;
/// A chunk's place is a signed byte each way from the anchor.
inline constexpr int kChunkReach = 127;

/// Division toward zero, as a multiplication by a reciprocal in doubles. The reciprocal is 2^-40 too large: more than
/// its rounding error, so that whole quotients stay whole, and too little to carry any quotient below 2^31 further.
class Divider {
public:
    /// Gives `(numerator << shift) / divisor`. Lanes that divide by zero give something.
    HWY_INLINE Divider(Ints divisor, int shift) {
        const Doubles scale = doubles((1 << shift) * (1 + 0x1p-40));
        const Ints safe = hn::IfThenElse(divisor == ints(0), ints(1), divisor);
        lower_ = scale / hn::PromoteTo(DoubleLanes(), hn::LowerHalf(HalfInts(), safe));
        upper_ = scale / hn::PromoteTo(DoubleLanes(), hn::UpperHalf(HalfInts(), safe));
    }

    HWY_INLINE Ints operator()(Ints numerator) const {
        const HalfInts half;
        return hn::Combine(IntLanes(),
                           hn::DemoteTo(half, upper_ * hn::PromoteTo(DoubleLanes(), hn::UpperHalf(half, numerator))),
                           hn::DemoteTo(half, lower_ * hn::PromoteTo(DoubleLanes(), hn::LowerHalf(half, numerator))));
    }

private:
    using HalfInts = hn::Half<IntLanes>;

    Doubles lower_, upper_;
};

/// Sets up the triangles of a batch from `first`, a vector of them.
class Setup {
public:
    HWY_INLINE Setup(TriangleBatch& batch, std::size_t first) : batch_(batch), first_(first) {}

    /// Whether drawing could change a page or a palette that these triangles use, or one of those wraps. After run().
    HWY_INLINE bool may_feed_back(const RasterState& raster) const {
        const Ints source = get(batch_.source);
        const Ints style = get(batch_.style);
        const Ints palette = get(batch_.palette_word);
        const Mask page = may_touch(raster, hn::ShiftLeft<6>(style & ints(15)), hn::ShiftLeft<4>(style & ints(16)),
                                    ints(64) << source, 256);
        const Mask colors =
            may_touch(raster, hn::ShiftRight<12>(palette) & ints(0x3F0), hn::ShiftRight<22>(palette) & ints(511),
                      hn::IfThenElse(source == ints(k4BitTexels), ints(16), ints(256)), 1);
        const Mask either =
            hn::Or(hn::And(page, source < ints(kNoTexels)), hn::And(colors, source < ints(k15BitTexels)));
        return !hn::AllFalse(IntLanes(),
                             hn::And(either, lane_numbers(IntLanes()) < ints(static_cast<int>(batch_.count - first_))));
    }

    HWY_INLINE void run(const RasterState& raster) {
        std::array<Point, 3> v{corner(0), corner(1), corner(2)};
        const Ints min_x = hn::Min(v[0].x, hn::Min(v[1].x, v[2].x));
        const Ints max_x = hn::Max(v[0].x, hn::Max(v[1].x, v[2].x));
        const Ints min_y = hn::Min(v[0].y, hn::Min(v[1].y, v[2].y));
        const Ints max_y = hn::Max(v[0].y, hn::Max(v[1].y, v[2].y));
        const Ints move_x = offset_for(min_x, raster.offset.x());
        const Ints move_y = offset_for(min_y, raster.offset.y());
        for (Point& point : v) {
            point = {point.x + move_x, point.y + move_y};
        }
        const Ints area = (v[1].x - v[0].x) * (v[2].y - v[0].y) - (v[2].x - v[0].x) * (v[1].y - v[0].y);
        const Mask too_large = hn::Or(max_x - min_x > ints(kTooWide - 1), max_y - min_y > ints(kTooTall - 1));
        const Mask beside =
            hn::Or(min_x + move_x > ints(raster.area.right - 1), max_x + move_x < ints(raster.area.left + 1));
        const Mask dropped = hn::Or(hn::Or(too_large, beside), area == ints(0));
        const Ints top = hn::Max(min_y + move_y, ints(raster.area.top));
        put(batch_.first_row, top - hn::VecFromMask(IntLanes(), (top & ints(1)) == ints(raster.skipped)));
        put(batch_.end_row, hn::IfThenZeroElse(dropped, hn::Min(max_y + move_y, ints(raster.area.bottom))));
        const int slice_shift = std::countr_zero(unsigned{kIntLanes}) + raster.row_shift();
        const Ints rows = hn::Max(get(batch_.end_row) - get(batch_.first_row), ints(0));
        put(batch_.slices, hn::ShiftRightSame(rows + ints((1 << slice_shift) - 1), slice_shift));
        put(batch_.left, min_x + move_x);
        put(batch_.right, max_x + move_x);

        set_up_style();
        choose_path(area, max_x - min_x, max_y - min_y);
        set_up_planes(v, area);
        set_up_places();
        set_up_edges(v);
    }

private:
    using Mask = hn::Mask<IntLanes>;
    struct Point {
        Ints x, y;
    };
    /// What the five attributes of a triangle share.
    struct Basis {
        Ints across, down;  ///< each has two 16-bit factors, for the rises to vertices 1 and 2
        Mask anchor_is_1, anchor_is_2;
        Divider by_area;

        HWY_INLINE Ints at_anchor(Ints at_0, Ints at_1, Ints at_2) const {
            return hn::IfThenElse(anchor_is_2, at_2, hn::IfThenElse(anchor_is_1, at_1, at_0));
        }
    };

    HWY_INLINE Ints get(const Column& column) const { return hn::Load(IntLanes(), &column[first_]); }
    HWY_INLINE void put(Column& column, Ints values) const { hn::Store(values, IntLanes(), &column[first_]); }
    HWY_INLINE Mask opcode_has(int bits) const { return (get(batch_.style) & ints(bits << 24)) == ints(bits << 24); }

    static HWY_INLINE Ints halves(Ints low, Ints high) { return hn::OrAnd(hn::ShiftLeft<16>(high), low, ints(0xFFFF)); }

    HWY_INLINE Point corner(std::size_t index) const {
        const Ints word = get(batch_.position[index]);
        return {hn::ShiftRight<21>(hn::ShiftLeft<21>(word)), hn::ShiftRight<21>(hn::ShiftLeft<5>(word))};
    }

    HWY_INLINE Ints color_at(std::size_t index) const {
        return hn::IfThenElse(opcode_has(0x05), ints(kNeutralColor), get(batch_.color[index]));
    }

    /// See wrap_shift().
    static HWY_INLINE Ints offset_for(Ints lowest, int offset) {
        return hn::IfThenElse(lowest < ints(-1024 - offset), ints(offset + 2048), ints(offset));
    }

    static HWY_INLINE Mask may_touch(const RasterState& raster, Ints x, Ints y, Ints width, int height) {
        const Mask columns = hn::And(x<ints(raster.area.right), x + width> ints(raster.area.left));
        const Mask rows = hn::And(y<ints(raster.writable.bottom), y> ints(raster.writable.top - height));
        return hn::Or(hn::And(columns, rows), x + width > ints(kVramWidth));
    }

    HWY_INLINE void set_up_style() const {
        const Ints style = get(batch_.style);
        const Ints palette = get(batch_.palette_word);
        const Mask textured = opcode_has(0x04);
        const Ints depth = hn::Min(hn::ShiftRight<7>(style) & ints(3), ints(k15BitTexels));
        put(batch_.source, hn::IfThenElse(textured, depth, ints(kNoTexels)));
        put(batch_.blend, hn::IfThenElse(opcode_has(0x02), hn::ShiftRight<5>(style) & ints(3), ints(kOpaque)));
        put(batch_.texel_mask_bit, hn::IfThenElseZero(textured, hn::BitCast(IntLanes(), pixels(kMaskBit))));
        put(batch_.page_byte, pairs_of(hn::ShiftLeft<7>(style & ints(15))));
        put(batch_.page_row, pairs_of(hn::ShiftLeft<4>(style & ints(16))));
        put(batch_.palette_offset, dot_halves(hn::ShiftRight<22>(palette) & ints(511), ints(Vram::kPitch)) +
                                       (hn::ShiftRight<12>(palette) & ints(0x3F0)));
    }

    /// `area` is doubled and signed. Each triangle has a cost of its own by rows, which counts as a few rows more.
    HWY_INLINE void choose_path(Ints area, Ints width, Ints height) const {
        const Ints untextured = hn::IfThenElse(opcode_has(0x10), ints(2 * kShadedRowWidth), ints(2 * kFlatRowWidth));
        const Mask wide =
            hn::Abs(area) >
            dot_halves(height + ints(4), hn::IfThenElse(opcode_has(0x04), ints(2 * kTexturedRowWidth), untextured));
        const Mask out_of_reach =
            hn::Or(hn::Max(width, height) > ints(kChunkReach), get(batch_.end_row) > ints(kVramHeight));
        const Mask has_rows = get(batch_.first_row) < get(batch_.end_row);
        put(batch_.by_rows, hn::IfThenElseZero(hn::And(has_rows, hn::Or(wide, out_of_reach)), ints(1)));
    }

    HWY_INLINE void set_up_places() const {
        const Ints x = get(batch_.left);
        const Ints y = get(batch_.anchor_y);
        const Mask dithered = hn::And(hn::AndNot(opcode_has(0x05), hn::Or(opcode_has(0x04), opcode_has(0x10))),
                                      hn::TestBit(get(batch_.style), ints(0x200)));
        put(batch_.dither,
            hn::IfThenElseZero(dithered, ints(kDitherOn) | hn::ShiftLeft<2>(y & ints(3)) | (x & ints(3))));
        put(batch_.anchor_offset, dot_halves(y, ints(Vram::kPitch)) + x);
    }

    HWY_INLINE void set_up_planes(const std::array<Point, 3>& v, Ints area) const {
        const Mask zero_before_1 = v[0].x < v[1].x;
        const Mask two_wins =
            hn::Or(hn::And(zero_before_1, v[2].x < v[0].x), hn::Not(hn::Or(zero_before_1, v[1].x < v[2].x)));
        const Basis basis{halves(v[2].y - v[0].y, v[0].y - v[1].y), halves(v[0].x - v[2].x, v[1].x - v[0].x),
                          hn::Not(zero_before_1), two_wins, Divider(area, kFractionBits)};
        put(batch_.anchor_y, basis.at_anchor(v[0].y, v[1].y, v[2].y));

        const std::array<Ints, 3> color{color_at(0), color_at(1), color_at(2)};
        set_up_plane<0>(batch_.r, basis, color);
        set_up_plane<8>(batch_.g, basis, color);
        set_up_plane<16>(batch_.b, basis, color);
        if (!hn::AllFalse(IntLanes(), opcode_has(0x04))) {
            const std::array<Ints, 3> texel{get(batch_.texel[0]), get(batch_.texel[1]), get(batch_.texel[2])};
            set_up_plane<0>(batch_.u, basis, texel);
            set_up_plane<8>(batch_.v, basis, texel);
        }
    }

    template <int Shift>
    HWY_INLINE void set_up_plane(Planes& plane, const Basis& basis, const std::array<Ints, 3>& words) const {
        const Ints at_0 = hn::ShiftRight<Shift>(words[0]) & ints(255);
        const Ints at_1 = hn::ShiftRight<Shift>(words[1]) & ints(255);
        const Ints at_2 = hn::ShiftRight<Shift>(words[2]) & ints(255);
        const Ints rises = halves(at_1 - at_0, at_2 - at_0);
        const Ints step_x = basis.by_area(dot_halves(rises, basis.across));
        const Ints step_y = basis.by_area(dot_halves(rises, basis.down));
        put(plane.start, pairs_of(hn::ShiftLeft<8>(basis.at_anchor(at_0, at_1, at_2)) | ints(0x80)));
        put(plane.coarse_x, pairs_of(hn::ShiftRight<4>(step_x)));
        put(plane.coarse_y, pairs_of(hn::ShiftRight<4>(step_y) - hn::ShiftLeft<8>(hn::ShiftRight<4>(step_x))));
        put(plane.fine, pairs_of(hn::OrAnd(hn::ShiftLeft<8>(step_y), step_x, ints(15)) & ints(0x0F0F)));
        put(plane.step_x, step_x);
        put(plane.step_y, step_y);
    }

    static HWY_INLINE void order_by_row(Point& upper, Point& lower) {
        const Mask swap = lower.y < upper.y;
        const Point first{hn::IfThenElse(swap, lower.x, upper.x), hn::Min(upper.y, lower.y)};
        lower = {hn::IfThenElse(swap, upper.x, lower.x), hn::Max(upper.y, lower.y)};
        upper = first;
    }

    HWY_INLINE void set_up_edges(std::array<Point, 3> v) const {
        order_by_row(v[0], v[1]);
        order_by_row(v[1], v[2]);
        order_by_row(v[0], v[1]);
        put(batch_.middle_row, v[1].y);
        set_up_edge(batch_.long_edge, v[0], v[2]);
        set_up_edge(batch_.upper_edge, v[0], v[1]);
        set_up_edge(batch_.lower_edge, v[1], v[2]);
    }

    HWY_INLINE void set_up_edge(Edges& edge, const Point& upper, const Point& lower) const {
        // Rounding leaves x less than 512 units out, and a true x is whole or 2,052 units or more from being so.
        constexpr int kCeiling = (1 << kEdgeBits) - 1024;
        const Ints slope = Divider(lower.y - upper.y, kEdgeBits)(lower.x - upper.x);
        put(edge.slope, slope);
        put(edge.origin, hn::ShiftLeft<kEdgeBits>(upper.x) + ints(kCeiling) - slope * upper.y);
    }

    TriangleBatch& batch_;
    std::size_t first_;
};

/// Returns whether any triangle may_feed_back().
PSXWORLD_NOINLINE inline bool set_up(TriangleBatch& batch, const RasterState& raster) {
    bool may_feed_back = false;
    for (std::size_t first = 0; first < batch.count; first += kIntLanes) {
        Setup setup(batch, first);
        setup.run(raster);
        may_feed_back = may_feed_back || setup.may_feed_back(raster);
    }
    return may_feed_back;
}

/// The triangles that have this value in these bits of a column.
HWY_INLINE TriangleSet triangles_with(const TriangleBatch& batch, const Column& column, std::int32_t value,
                                      std::int32_t bits = -1) {
    TriangleSet set = 0;
    for (std::size_t first = 0; first < kBatchSize; first += kIntLanes) {
        set |= bits_of(IntLanes(), (hn::Load(IntLanes(), &column[first]) & ints(bits)) == ints(value & bits)) << first;
    }
    return set & ((TriangleSet{1} << batch.count) - 1);
}

/// A vector of rows of a triangle, clipped. A row with nothing to draw has a width of zero.
struct Spans {
    Ints y, left, width;
};

/// Finds spans. It passes over the rows that interlace spares.
class SpanFinder {
public:
    HWY_INLINE explicit SpanFinder(const RasterState& raster)
        : rows_(hn::ShiftLeftSame(lane_numbers(IntLanes()), raster.row_shift())),
          left_(ints(raster.area.left)),
          right_(ints(raster.area.right)) {}

    HWY_INLINE Spans from(const TriangleBatch& batch, std::size_t triangle, int first_row) const {
        const Ints y = ints(first_row) + rows_;
        const auto crossing = [&](const Edges& edge)
                                  HWY_ATTR { return ints(edge.origin[triangle]) + ints(edge.slope[triangle]) * y; };
        const Ints short_side = hn::ShiftRight<kEdgeBits>(hn::IfThenElse(
            y < ints(batch.middle_row[triangle]), crossing(batch.upper_edge), crossing(batch.lower_edge)));
        const Ints long_side = hn::ShiftRight<kEdgeBits>(crossing(batch.long_edge));
        const Ints left = hn::Max(hn::Min(short_side, long_side), left_);
        const Ints right = hn::Min(hn::Max(short_side, long_side), right_);
        return {y, left, hn::IfThenElseZero(y < ints(batch.end_row[triangle]), hn::Max(right - left, ints(0)))};
    }

private:
    Ints rows_, left_, right_;
};

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
