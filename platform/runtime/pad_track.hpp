// The pad over time, and as text: "up square left_x=-127".
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "world/sim/core/pad.hpp"

namespace psx::runtime {

/// Frames count from 1.
struct PadRun {
    std::uint32_t first = 1, last = 1;
    world::Pad pad;

    bool operator==(const PadRun&) const = default;
};

class PadTrack {
public:
    PadTrack() = default;
    /// Runs may overlap: their buttons are then held together, and their sticks add up.
    explicit PadTrack(std::span<const PadRun> runs);

    /// Nothing is held outside the runs.
    world::Pad at(std::uint32_t frame) const;
    /// In order, apart, and none of them idle.
    const std::vector<PadRun>& runs() const { return runs_; }

    /// Forgets all from `frame` on, and holds `pad` in that frame.
    void record(std::uint32_t frame, world::Pad pad);

    bool operator==(const PadTrack&) const = default;

private:
    void append(const PadRun& run);

    std::vector<PadRun> runs_;
};

/// Throws std::invalid_argument, with the cause.
world::Pad parse_pad(std::string_view text);
std::string format_pad(world::Pad pad);

}  // namespace psx::runtime
