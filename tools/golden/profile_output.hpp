// The forms in which `gpu profile` gives its results, other than text.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "golden/recordings/profile.hpp"

namespace psx::cli {

struct FrameTime {
    std::int64_t frame = 0;
    gpu::DrawTime time;
    std::int64_t budget_clocks = 0;
};

/// An SVG picture: a bar for each frame, split into the parts of its time, and the budget as a line.
std::string profile_chart(std::span<const FrameTime> frames);

/// One element of the JSON's `frames`, on one line.
std::string profile_json(const golden::FrameProfile& profile, std::int64_t budget_clocks, bool over);

}  // namespace psx::cli
