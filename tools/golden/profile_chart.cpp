#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "tools/golden/profile_output.hpp"

namespace psx::cli {
namespace {

struct TimePart {
    std::int64_t gpu::DrawTime::*ticks;
    std::string_view name, color;
};

// From the bottom of a bar up. The colors stay apart for the common kinds of color blindness.
constexpr std::array<TimePart, 5> kTimeParts{{{&gpu::DrawTime::transfers, "transfers", "#999999"},
                                              {&gpu::DrawTime::pixels, "pixels", "#0072B2"},
                                              {&gpu::DrawTime::set_up, "set-up", "#009E73"},
                                              {&gpu::DrawTime::palettes, "palettes", "#CC79A7"},
                                              {&gpu::DrawTime::cache_misses, "cache misses", "#E69F00"}}};

constexpr double kPlotLeft = 80, kPlotTop = 60, kPlotWidth = 800, kPlotHeight = 300;
constexpr double kPlotBottom = kPlotTop + kPlotHeight;
constexpr std::size_t kMostBars = 400;

/// The smallest of 1, 2, 5, 10, 20... that divides `range` into at most `parts`.
std::int64_t round_step(std::int64_t range, std::int64_t parts) {
    for (std::int64_t power = 1;; power *= 10) {
        for (const std::int64_t step : {power, 2 * power, 5 * power}) {
            if (step * parts >= range) {
                return step;
            }
        }
    }
}

std::string svg_text(double x, double y, std::string_view anchor, std::string_view text) {
    return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'>{}</text>\n", x, y, anchor, text);
}

std::string svg_legend() {
    constexpr double kY = 42, kSpacing = 125;
    std::string svg;
    double x = kPlotLeft;
    for (const TimePart& part : kTimeParts) {
        svg += fmt::format("<rect x='{}' y='{}' width='12' height='12' fill='{}'/>", x, kY - 11, part.color);
        svg += svg_text(x + 17, kY, "start", part.name);
        x += kSpacing;
    }
    svg += fmt::format("<path d='M{} {}h20' stroke='#C00000' stroke-width='2'/>", x, kY - 5);
    return svg + svg_text(x + 25, kY, "start", "budget");
}

}  // namespace

std::string profile_chart(std::span<const FrameTime> frames) {
    const std::size_t frames_a_bar = (frames.size() + kMostBars - 1) / kMostBars;
    const double frame_width = kPlotWidth / static_cast<double>(std::max<std::size_t>(frames.size(), 1));
    std::int64_t highest = 1;
    for (const FrameTime& frame : frames) {
        highest = std::max({highest, frame.time.clocks(), frame.budget_clocks});
    }
    const std::int64_t grid_step = round_step(highest, 8);
    const std::int64_t top = (highest / grid_step + 1) * grid_step;
    const auto y_of = [top](std::int64_t clocks) {
        return kPlotBottom - kPlotHeight * static_cast<double>(clocks) / static_cast<double>(top);
    };
    const auto x_of = [frame_width](std::size_t index) { return kPlotLeft + frame_width * static_cast<double>(index); };

    std::string svg =
        "<svg xmlns='http://www.w3.org/2000/svg' width='900' height='410' viewBox='0 0 900 410' "
        "font-family='sans-serif' font-size='13'>\n<rect width='900' height='410' fill='white'/>\n";
    svg += svg_text(kPlotLeft, 20, "start", "Drawing time on a console, in CPU clocks") + svg_legend();
    for (std::int64_t clocks = 0; clocks <= top; clocks += grid_step) {
        svg += fmt::format("<path d='M{} {:.1f}h{}' stroke='#DDDDDD'/>", kPlotLeft, y_of(clocks), kPlotWidth);
        svg += svg_text(kPlotLeft - 6, y_of(clocks) + 4, "end", std::to_string(clocks));
    }

    std::string budget_line;
    for (std::size_t first = 0; first < frames.size(); first += frames_a_bar) {
        const auto group = frames.subspan(first, std::min(frames_a_bar, frames.size() - first));
        const FrameTime& slowest =
            *std::ranges::max_element(group, {}, [](const FrameTime& each) { return each.time.total(); });
        const double width = frame_width * static_cast<double>(group.size());
        const double gap = width > 6 ? width / 10 : 0;
        svg += fmt::format("<g shape-rendering='crispEdges'><title>frame {}: {} clocks</title>", slowest.frame,
                           slowest.time.clocks());
        std::int64_t below = 0;
        for (const TimePart& part : kTimeParts) {
            const std::int64_t above = below + gpu::DrawTime::to_clocks(slowest.time.*part.ticks);
            svg += fmt::format("<rect x='{:.2f}' y='{:.2f}' width='{:.2f}' height='{:.2f}' fill='{}'/>",
                               x_of(first) + gap, y_of(above), width - 2 * gap, y_of(below) - y_of(above), part.color);
            below = above;
        }
        svg += "</g>\n";
        budget_line += fmt::format("{}{:.2f} {:.1f}h{:.2f}", first == 0 ? 'M' : 'L', x_of(first),
                                   y_of(slowest.budget_clocks), width);
    }
    svg += fmt::format("<path d='{}' fill='none' stroke='#C00000' stroke-width='2'/>\n", budget_line);

    const std::int64_t number_step = round_step(std::ssize(frames), 12);
    for (std::size_t index = 0; index < frames.size(); ++index) {
        if (frames[index].frame % number_step == 0) {
            svg += svg_text(x_of(index) + frame_width / 2, kPlotBottom + 17, "middle",
                            std::to_string(frames[index].frame));
        }
    }
    const std::string axis =
        frames_a_bar > 1 ? fmt::format("frame (each bar is the slowest of {})", frames_a_bar) : "frame";
    return svg + svg_text(kPlotLeft + kPlotWidth / 2, kPlotBottom + 38, "middle", axis) + "</svg>\n";
}

}  // namespace psx::cli
