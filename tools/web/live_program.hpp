// The page's "Run": a PlayStation program that is played a frame at a time.
#pragma once

#include <memory>

#include "platform/program/session.hpp"
#include "platform/runtime/scenario.hpp"
#include "tools/web/frame_store.hpp"
#include "tools/web/replies.hpp"

namespace psx::web {

class LiveProgram {
public:
    /// The scenario must have a program. If `scripted`, its input plays before the player's. Throws files::InputError.
    LiveProgram(runtime::Scenario scenario, bool scripted);

    /// The same program from its start, on the console that the request describes.
    LiveProgram restarted(const Json& request) const;

    const std::string& name() const { return program_->name; }
    Json describe() const;
    Reply run_frame(const Json& request);
    /// The last frames, which are run again.
    FrameFeed recent_frames() const;

private:
    const program::Settings& settings() const;

    runtime::Scenario scenario_;
    bool scripted_;
    std::shared_ptr<const program::LoadedProgram> program_;
    program::Session session_;
    runtime::PadTrack pads_;
    /// Copies of the session from the last two frames whose numbers are multiples of kFramesKept.
    std::shared_ptr<const program::Session> older_, newer_;
};

}  // namespace psx::web
