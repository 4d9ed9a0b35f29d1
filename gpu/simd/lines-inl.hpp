// Lines. The pixels of a line are all different, so a stretch of them is collected, shaded as vectors, and put back.
#if defined(PSXWORLD_SIMD_LINES) == defined(HWY_TARGET_TOGGLE)
#ifdef PSXWORLD_SIMD_LINES
#undef PSXWORLD_SIMD_LINES
#else
#define PSXWORLD_SIMD_LINES
#endif

#include <cstdlib>
#include <utility>

#include "gpu/simd/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace psx::gpu::detail::HWY_NAMESPACE {

/// One color channel along a line.
class LineChannel {
public:
    HWY_INLINE LineChannel(int first, int last, int steps)
        : start_(pixels(first << 8 | 0x80)),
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

/// One coordinate along a line, with 32 fraction bits.
struct LineAxis {
    std::int64_t position, stride;

    static LineAxis of(int first, int last, int offset, int steps, int nudge) {
        const std::int64_t distance = std::int64_t{last - first} << 32;
        return {(std::int64_t{first + offset} << 32) + (std::int64_t{1} << 31) - nudge,
                steps == 0 ? 0 : (distance + (distance < 0 ? 1 - steps : steps - 1)) / steps};
    }

    /// From 0 to 2047. A coordinate that is negative in 11 bits comes out above 1023, outside every drawing area.
    unsigned next() { return static_cast<unsigned>(std::exchange(position, position + stride) >> 32) & 2047; }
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
    LineAxis across = LineAxis::of(from.x, to.x, raster.offset.x(), steps, 1024);
    LineAxis down = LineAxis::of(from.y, to.y, raster.offset.y(), steps, to.y < from.y ? 1024 : 0);
    const LineChannel r(from.r, to.r, steps), g(from.g, to.g, steps), b(from.b, to.b, steps);
    const auto output = Output<false>::of(raster, blend_of(line.opcode, mode));
    const Box area = raster.area;
    const int skipped = raster.skipped;
    const Pixels dither = pixels(mode.dither() ? 0xFFFF : 0);

    constexpr int kStretch = 64;
    alignas(64) std::array<std::uint16_t, kStretch> values{}, numbers{}, noise{};
    std::array<std::uint16_t*, kStretch> targets;
    for (int step = 0; step <= steps;) {
        int count = 0;
        for (; step <= steps && count < kStretch; ++step) {
            const unsigned x = across.next();
            const unsigned y = down.next();
            if (x - area.left < static_cast<unsigned>(area.right - area.left) &&
                y - area.top < static_cast<unsigned>(area.bottom - area.top) && static_cast<int>(y & 1) != skipped) {
                targets[count] = vram.row(static_cast<int>(y)).data() + x;
                values[count] = *targets[count];
                numbers[count] = static_cast<std::uint16_t>(step);
                noise[count++] = static_cast<std::uint16_t>(kDither[y & 3][x & 3] * 256);
            }
        }
        const PixelLanes d;
        for (int first = 0; first < count; first += kPixelLanes) {
            const Pixels at = hn::Load(d, &numbers[first]);
            const Pixels change = hn::Load(d, &noise[first]) & dither;
            const Pixels up = hn::IfThenZeroElse(has_mask_bit(d, change), change);
            hn::Store(output.over(hn::Load(d, &values[first]), quantize(r.at(at), g.at(at), b.at(at), up, up - change)),
                      d, &values[first]);
        }
        for (int index = 0; index < count; ++index) {
            *targets[index] = values[index];
        }
    }
}

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
