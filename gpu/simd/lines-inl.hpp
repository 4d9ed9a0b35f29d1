// Lines. The pixels of a line are all different, so a vector of them is collected, shaded, and put back.
#if defined(PSXWORLD_SIMD_LINES) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_LINES
#undef PSXWORLD_SIMD_LINES
#else
#define PSXWORLD_SIMD_LINES
#endif

#include <cstdlib>
#include <utility>

#include "gpu/simd/fetch-inl.hpp"
#include "gpu/simd/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

/// One color channel along a line.
class LineChannel {
public:
    HWY_INLINE LineChannel(int first, int last, int steps)
        : start_(pixels((first << 8 | 0x80) - kColorMidpoint)),
          step_(split(first == last ? 0 : (last - first) * (1 << kFractionBits) / std::max(steps, 1))) {}

    /// In 8.8.
    HWY_INLINE Pixels at(Pixels steps) const {
        return Split{start_ + step_.coarse * steps, step_.fine * steps}.value();
    }

private:
    static HWY_INLINE Split split(int step) { return {pixels(step >> 4), pixels(step & 15)}; }

    Pixels start_;
    Split step_;
};

/// One coordinate along a line, in 11.21, so that it wraps as the chip's does.
///
/// The chip rounds the exact position to the nearest pixel. A position is either a tie, or over 1,024 units from being
/// one, and the rounded stride is less than 512 units out after 1,023 steps. So a bias of 512 decides ties alone.
class LineAxis {
public:
    HWY_INLINE LineAxis(int first, int last, int offset, int steps, bool ties_round_down)
        : start_(ints(static_cast<int>((static_cast<unsigned>(first + offset) << kBits) + (1 << (kBits - 1)) +
                                       (ties_round_down ? -512 : 512)))),
          stride_(ints(rounded((last - first) * (double{1 << kBits} / std::max(steps, 1))))) {}

    /// From 0 to 2047. A coordinate that is negative in 11 bits comes out above 1023, outside every drawing area.
    HWY_INLINE Ints at(Ints steps) const { return hn::ShiftRight<kBits>(start_ + stride_ * steps) & ints(2047); }

private:
    static constexpr int kBits = 21;

    static int rounded(double value) { return static_cast<int>(value + (1 << kBits) + 0.5) - (1 << kBits); }

    Ints start_, stride_;
};

/// A box round the pixels of VRAM that a line can change.
inline Box bounds_of(const Line& line, const RasterState& raster) {
    const int x = raster.offset.x(), y = raster.offset.y();
    const Box box{std::min(line.from.x, line.to.x) + x, std::min(line.from.y, line.to.y) + y,
                  std::max(line.from.x, line.to.x) + x + 1, std::max(line.from.y, line.to.y) + y + 1};
    const bool wraps = std::min(box.left, box.top) < -1024;
    return wraps ? raster.writable : box.within(raster.area).in_vram();
}

HWY_NOINLINE inline void draw_line(Vram& vram, const RasterState& raster, DrawMode mode, Line line) {
    Vertex& from = line.from;
    Vertex& to = line.to;
    const int steps = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
    if (std::abs(to.x - from.x) >= kTooWide || std::abs(to.y - from.y) >= kTooTall || raster.area.empty()) {
        return;
    }
    if (from.x >= to.x && steps > 0) {
        std::swap(from, to);
    }
    const LineAxis across(from.x, to.x, raster.offset.x(), steps, true);
    const LineAxis down(from.y, to.y, raster.offset.y(), steps, to.y < from.y);
    const LineChannel r(from.r, to.r, steps), g(from.g, to.g, steps), b(from.b, to.b, steps);
    const auto output = Output<false>::of(raster, blend_of(line.opcode, mode));
    alignas(16) static constexpr auto kNoise =
        table_of<std::uint8_t, 16>([](int phase) { return kDither[phase / 4][phase % 4]; });

    const PixelLanes d;
    // A pixel that is not drawn reads and rewrites the gap before VRAM's first row.
    constexpr int kNowhere = -2;
    std::uint16_t* const origin = vram.row(0).data();
    alignas(64) std::array<std::int32_t, kPixelLanes> targets;
    alignas(64) std::array<std::uint16_t, kPixelLanes> values{};
    for (int first = 0; first <= steps; first += kPixelLanes) {
        // Stores half of the targets, and returns for each its dither phase, or -1 if it is not drawn.
        const auto locate = [&](int lane) HWY_ATTR {
            const Ints step = ints(first + lane) + lane_numbers(IntLanes());
            const Ints x = across.at(step), y = down.at(step);
            const auto inside = hn::And(hn::And(x > ints(raster.area.left - 1), ints(raster.area.right) > x),
                                        hn::And(y > ints(raster.area.top - 1), ints(raster.area.bottom) > y));
            const auto drawn = hn::AndNot((y & ints(1)) == ints(raster.skipped), inside);
            const Ints target = dot_halves(y & ints(kVramHeight - 1), ints(Vram::kPitch)) + x;
            hn::Store(hn::IfThenElse(drawn, target, ints(kNowhere)), IntLanes(), &targets[lane]);
            const Ints phase = hn::OrAnd(hn::ShiftLeft<2>(y & ints(3)), x, ints(3));
            return hn::BitCast(d, hn::IfThenElse(drawn, phase, ints(-1)));
        };
        const Pixels phases = hn::ConcatEven(d, locate(kIntLanes), locate(0));
        const int count = std::min(kPixelLanes, steps + 1 - first);
        const Pixels noise = hn::TableLookupBytes(hn::LoadDup128(ByteLanes(), kNoise.data()), phases & pixels(15));
        const Pixels at = pixels(first) + lane_numbers(d);
        const Pixels front =
            quantize(r.at(at), g.at(at), b.at(at), mode.dither() ? hn::ShiftLeft<8>(noise) : hn::Zero(d));
        for (int lane = 0; lane < count; lane += 2) {
            store_both(origin + targets[lane], origin + targets[lane + 1], &values[lane]);
        }
        const Pixels back = hn::Load(d, values.data());
        hn::Store(hn::IfThenElse(has_mask_bit(d, phases), back, output.over(back, front)), d, values.data());
        for (int lane = 0; lane < count; ++lane) {
            origin[targets[lane]] = values[lane];
        }
    }
}

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
