#include "machine/gpu_timings.hpp"

#include <algorithm>

#include <psxworld/machine/machine.hpp>

namespace psx::machine::detail {
namespace {

struct VideoStandard {
    std::uint64_t video_clocks_per_second;
    /// Twice the video clocks of a line, since NTSC has 3,412.5.
    std::uint64_t half_clocks_per_line;
    std::uint32_t progressive_lines;
    /// Interlaced fields have this many lines and one fewer by turns.
    std::uint32_t interlaced_lines;
};

constexpr VideoStandard kNtscVideo = {53'693'175, 6825, 263, 263};
constexpr VideoStandard kPalVideo = {53'203'425, 6810, 314, 313};

/// The distance between the two numbers of a display range, kept between 1 and `total` - 1.
std::uint32_t shown_part(std::uint32_t first, std::uint32_t last, std::uint32_t total) {
    return std::clamp(std::min(last, total) - std::min({first, last, total}), 1U, total - 1);
}

}  // namespace

void GpuTimings::begin_field(const gpu::DisplayRegisters& display) {
    const VideoStandard& video = display.mode.pal() ? kPalVideo : kNtscVideo;
    const auto in_cpu_clocks = [&video](std::uint64_t half_video_clocks) {
        return (half_video_clocks * kClocksPerSecond << kFractionBits) / (2 * video.video_clocks_per_second);
    };
    start_ += lines_ * line_length_;
    short_field_ = display.mode.interlaced() && !short_field_;
    lines_ = display.mode.interlaced() ? video.interlaced_lines - (short_field_ ? 1 : 0) : video.progressive_lines;
    line_length_ = in_cpu_clocks(video.half_clocks_per_line);
    dot_length_ = in_cpu_clocks(2 * display.mode.clocks_per_pixel());

    blank_lines_ = lines_ - shown_part(display.vertical_range & 1023, display.vertical_range >> 10, lines_);
    const auto line = static_cast<std::uint32_t>(video.half_clocks_per_line / 2);
    const std::uint32_t hidden =
        line - shown_part(display.horizontal_range & 4095, display.horizontal_range >> 12, line);
    hblank_clocks_ =
        std::clamp<Clock>(in_cpu_clocks(2 * hidden) >> kFractionBits, 1, (line_length_ >> kFractionBits) - 1);
}

std::uint32_t GpuTimings::line_at(Clock time) const {
    return static_cast<std::uint32_t>(((time << kFractionBits) - start_) / line_length_);
}

std::uint64_t GpuTimings::dots_at(Clock time) const { return ((time << kFractionBits) - start_) / dot_length_; }

Clock GpuTimings::start_of_line(std::uint64_t line) const {
    return (start_ + line * line_length_ + (1 << kFractionBits) - 1) >> kFractionBits;
}

Clock GpuTimings::time_of_dot(std::uint64_t dot) const {
    return (start_ + dot * dot_length_ + (1 << kFractionBits) - 1) >> kFractionBits;
}

}  // namespace psx::machine::detail
