#include "platform/runtime/pad_track.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "platform/files/words.hpp"

namespace psx::runtime {
namespace {

/// By bit.
constexpr std::array<std::string_view, 16> kButtonNames = {"l2",    "r2",     "l1",     "r1",  "triangle", "circle",
                                                           "cross", "square", "select", "l3",  "r3",       "start",
                                                           "up",    "right",  "down",   "left"};
constexpr std::array<std::string_view, 4> kAxisNames = {"left_x", "left_y", "right_x", "right_y"};
constexpr std::array kAxes = {&world::Pad::left_x, &world::Pad::left_y, &world::Pad::right_x, &world::Pad::right_y};

/// Of the runs that are under way: how many hold each button, and the sum of each axis.
struct PadSum {
    std::array<int, kButtonNames.size()> buttons{};
    std::array<int, kAxes.size()> axes{};

    void add(world::Pad pad, int sign) {
        for (std::size_t bit = 0; bit < buttons.size(); ++bit) {
            buttons[bit] += sign * (pad.buttons >> bit & 1);
        }
        for (std::size_t i = 0; i < axes.size(); ++i) {
            axes[i] += sign * pad.*kAxes[i];
        }
    }

    world::Pad pad() const {
        world::Pad sum;
        for (std::size_t bit = 0; bit < buttons.size(); ++bit) {
            sum.buttons = static_cast<std::uint16_t>(sum.buttons | (buttons[bit] != 0 ? 1U << bit : 0));
        }
        for (std::size_t i = 0; i < axes.size(); ++i) {
            sum.*kAxes[i] = static_cast<std::int8_t>(std::clamp<int>(axes[i], INT8_MIN, INT8_MAX));
        }
        return sum;
    }
};

}  // namespace

PadTrack::PadTrack(std::span<const PadRun> runs) {
    struct Edge {
        std::uint32_t frame;
        int sign;
        world::Pad pad;
    };
    std::vector<Edge> edges;
    for (const PadRun& run : runs) {
        edges.push_back({run.first, 1, run.pad});
        edges.push_back({run.last + 1, -1, run.pad});
    }
    std::ranges::sort(edges, {}, &Edge::frame);
    PadSum held;
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
        held.add(edges[i].pad, edges[i].sign);
        if (edges[i].frame != edges[i + 1].frame) {
            append({edges[i].frame, edges[i + 1].frame - 1, held.pad()});
        }
    }
}

void PadTrack::append(const PadRun& run) {
    if (!runs_.empty() && runs_.back().last + 1 == run.first && runs_.back().pad == run.pad) {
        runs_.back().last = run.last;
    } else if (run.pad != world::Pad()) {
        runs_.push_back(run);
    }
}

world::Pad PadTrack::at(std::uint32_t frame) const {
    const auto run = std::ranges::lower_bound(runs_, frame, {}, &PadRun::last);
    return run != runs_.end() && run->first <= frame ? run->pad : world::Pad();
}

void PadTrack::record(std::uint32_t frame, world::Pad pad) {
    runs_.erase(std::ranges::lower_bound(runs_, frame, {}, &PadRun::first), runs_.end());
    if (!runs_.empty()) {
        runs_.back().last = std::min(runs_.back().last, frame - 1);
    }
    append({frame, frame, pad});
}

world::Pad parse_pad(std::string_view text) {
    const std::string lower = files::lower_case(text);
    const std::vector<std::string_view> words = files::split_words(lower, " \t\r\n,+=");
    world::Pad pad;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const auto button = std::ranges::find(kButtonNames, words[i]);
        const auto axis = std::ranges::find(kAxisNames, words[i]);
        if (button != kButtonNames.end()) {
            pad.buttons = static_cast<std::uint16_t>(pad.buttons | 1U << (button - kButtonNames.begin()));
        } else if (axis == kAxisNames.end()) {
            throw std::invalid_argument(fmt::format("'{}' is not a button ({}) or a stick ({})", words[i],
                                                    fmt::join(kButtonNames, ", "), fmt::join(kAxisNames, ", ")));
        } else if (const auto value = files::parse_number<std::int8_t>(++i < words.size() ? words[i] : "")) {
            pad.*kAxes[axis - kAxisNames.begin()] = *value;
        } else {
            throw std::invalid_argument(fmt::format("{0} needs a value from -128 to 127, as in {0}=-90", *axis));
        }
    }
    return pad;
}

std::string format_pad(world::Pad pad) {
    std::vector<std::string> words;
    for (std::size_t bit = kButtonNames.size(); bit-- > 0;) {
        if ((pad.buttons >> bit & 1) != 0) {
            words.emplace_back(kButtonNames[bit]);
        }
    }
    for (std::size_t i = 0; i < kAxes.size(); ++i) {
        if (pad.*kAxes[i] != 0) {
            words.push_back(fmt::format("{}={}", kAxisNames[i], int{pad.*kAxes[i]}));
        }
    }
    return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace psx::runtime
