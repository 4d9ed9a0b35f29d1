// Each frame's drawing time on a console, and the commands that it goes on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "golden/recordings/command_observer.hpp"

namespace psx::golden {

struct TimedCommand {
    SentCommand command;
    gpu::DrawTime time;
};

/// The commands that share a label; or, where they have none, the kind of their origin or their own kind.
struct TimedGroup {
    std::string name;
    std::int64_t commands = 0;
    gpu::DrawTime time;
};

struct FrameProfile {
    std::int64_t frame = 0;
    gpu::DrawTime time;
    /// The length of a field in the video mode that the frame ends in.
    std::int64_t field_clocks = 0;
    /// How many commands took any time.
    std::int64_t commands = 0;
    /// Both are sorted, the costliest first.
    std::vector<TimedCommand> costliest;
    std::vector<TimedGroup> groups;
};

/// Runs a fresh source and reports each frame of the range, with its `most_listed` costliest commands and groups. A
/// recording's set-up is not counted. Returns the number of the frame that would come next.
std::int64_t profile_frames(FrameSource& source, FrameRange frames, std::size_t most_listed,
                            const std::function<void(FrameProfile)>& report);

/// Such as "set-up 120, pixels 40213, cache misses 0, palettes 17, transfers 6518", in clocks.
std::string describe_time(const gpu::DrawTime& time);

/// Several lines: the frame's costliest groups and commands.
std::string describe_costs(const FrameProfile& profile);

}  // namespace psx::golden
