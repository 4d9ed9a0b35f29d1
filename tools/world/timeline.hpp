// A live run that remembers the pad of each frame, and can be rewound.
#pragma once

#include <cstdint>
#include <deque>

#include "platform/runtime/scenario.hpp"
#include "platform/runtime/session.hpp"

namespace psx::cli {

class Timeline {
public:
    /// Half a minute.
    static constexpr std::size_t kRewindFrames = 900;

    /// The session has just begun with `start`.
    Timeline(runtime::Session& session, const world::Start& start) : session_(session), start_(start) {}

    void advance(world::Pad pad);
    /// Goes back one frame, if its state is still remembered. The undone frame is removed from the recording.
    void rewind();
    /// Makes the present frame one of the recording's shots.
    void mark_shot();

    /// How many frames have run.
    std::uint32_t frame() const { return frame_; }
    /// A scenario that replays the run so far. Its shots are the marked frames and the last frame.
    runtime::Scenario recording() const;

private:
    runtime::Session& session_;
    world::Start start_;
    std::uint32_t frame_ = 0;
    runtime::PadTrack pads_;
    std::vector<std::uint32_t> shots_;
    std::deque<world::State> past_;
};

}  // namespace psx::cli
