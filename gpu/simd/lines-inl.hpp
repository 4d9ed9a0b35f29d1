// Lines. The pixels of a line are all different, so all are located, collected, shaded, and put back.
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

/// Where each pixel of a line is, and its color. A pixel that is not drawn goes to the gap before VRAM's first row.
struct LinePixels {
    static constexpr int kNowhere = -2;

    int count;  ///< a whole number of vectors
    alignas(64) std::array<std::int32_t, kTooWide> targets;
    alignas(64) std::array<std::uint16_t, kTooWide> colors;
};

/// Replaces each color with the pixel that it leaves over what is there.
HWY_INLINE void mix_with_vram(const Vram& vram, const RasterState& raster, int blend_mode, LinePixels& line) {
    const PixelLanes d;
    const Output<false> output(blend_mode, raster);
    const std::uint16_t* const origin = vram.row(0).data();
    for (int first = 0; first < line.count; first += kPixelLanes) {
        const std::int32_t* const targets = &line.targets[first];
        const Pixels back = join_lanes([&](std::size_t lane) { return origin[targets[lane]]; });
        store_lanes(output.over(back, hn::Load(d, &line.colors[first])), d, &line.colors[first]);
    }
}

PSXWORLD_NOINLINE inline void draw_line(Vram& vram, const RasterState& raster, DrawMode mode, const Line& line) {
    const int width = std::abs(line.to.x - line.from.x), height = std::abs(line.to.y - line.from.y);
    if (width >= kTooWide || height >= kTooTall || raster.area.empty()) {
        return;
    }
    const int steps = std::max(width, height);
    const bool backward = line.from.x >= line.to.x && steps > 0;
    const std::array ends{&line.from, &line.to};
    const Vertex &from = *ends[backward ? 1 : 0], &to = *ends[backward ? 0 : 1];
    const LineAxis across(from.x, to.x, raster.offset.x(), steps, true);
    const LineAxis down(from.y, to.y, raster.offset.y(), steps, to.y < from.y);
    const LineChannel r(from.r, to.r, steps), g(from.g, to.g, steps), b(from.b, to.b, steps);
    alignas(16) static constexpr auto kNoise =
        table_of<std::uint8_t, 16>([](int phase) { return kDither[phase / 4][phase % 4]; });

    const PixelLanes d;
    const Box area = raster.area;
    const int skipped = raster.skipped;
    LinePixels drawn;
    int first = 0;
    for (; first <= steps; first += kPixelLanes) {
        // Stores half of the targets, and returns their dither phases.
        const auto locate = [&](int lane) HWY_ATTR {
            const Ints step = ints(first + lane) + lane_numbers(IntLanes());
            const Ints x = across.at(step), y = down.at(step);
            // Each of these is negative if the pixel is outside that limit.
            const Ints outside = (x - ints(area.left)) | (ints(area.right - 1) - x) | (y - ints(area.top)) |
                                 (ints(area.bottom - 1) - y) | (ints(steps) - step);
            const auto spared = hn::Or(outside < ints(0), (y & ints(1)) == ints(skipped));
            const Ints target = dot_halves(y & ints(kVramHeight - 1), ints(Vram::kPitch)) + x;
            store_lanes(hn::IfThenElse(spared, ints(LinePixels::kNowhere), target), IntLanes(),
                        &drawn.targets[first + lane]);
            return hn::BitCast(d, hn::OrAnd(hn::ShiftLeft<2>(y), x, ints(3)));
        };
        const Pixels phases = hn::ConcatEven(d, locate(kIntLanes), locate(0));
        const Pixels noise = pick_bytes(hn::LoadDup128(ByteLanes(), kNoise.data()), phases & pixels(15));
        const Pixels at = pixels(first) + lane_numbers(d);
        store_lanes(quantize(r.at(at), g.at(at), b.at(at), mode.dither() ? hn::ShiftLeft<8>(noise) : hn::Zero(d)), d,
                    &drawn.colors[first]);
    }
    drawn.count = first;
    if (line.opcode.semi_transparent() || raster.mask.bits != 0) {
        mix_with_vram(vram, raster, blend_of(line.opcode, mode), drawn);
    }
    std::uint16_t* const origin = vram.row(0).data();
    for (std::size_t group = 0; group <= static_cast<std::size_t>(steps); group += 8) {
        for (std::size_t lane = 0; lane < 8; ++lane) {
            origin[drawn.targets[group + lane]] = drawn.colors[group + lane];
        }
    }
}

}  // namespace psx::gpu::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
