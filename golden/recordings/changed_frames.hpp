// Runs two sources side by side, and says how the primitives of their frames differ.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "golden/recordings/frame_source.hpp"

namespace psx::golden {

struct ChangeListing {
    /// How many frames of each source are passed over, and how many are then compared at most.
    std::int64_t skipped_frames = 0, frames = 1;
    /// How many changes of a frame are shown in full.
    std::size_t most_shown = 10;
};

struct ChangeCount {
    std::int64_t compared = 0, changed = 0;
};

/// Both sources must be fresh. `report` gets a few lines for each frame in which a primitive differs, with the frame
/// numbered as in `before`. Recordings' set-ups are not compared.
ChangeCount list_changed_frames(FrameSource& before, FrameSource& after, const ChangeListing& listing,
                                const std::function<void(const std::string&)>& report);

}  // namespace psx::golden
