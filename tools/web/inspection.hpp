// The page's "Look inside": a run, or two recordings side by side. Requests and replies are JSON (replies.hpp).
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "golden/recordings/diff.hpp"
#include "tools/web/frame_store.hpp"
#include "tools/web/replies.hpp"

namespace psx::web {

/// The constructors throw unless the first frame can be read.
class Inspection {
public:
    Inspection(std::string name, FrameFeed feed);
    /// One recording, or two to compare.
    explicit Inspection(std::vector<std::filesystem::path> recordings);

    /// Empty for a run that was paused.
    const std::vector<std::filesystem::path>& recordings() const { return recordings_; }
    Json describe() const;

    /// Reads more frames, for a moment. The reply has each side's frames after those that the request says are `known`.
    Reply read_on(const Json& request);
    Reply look(const Json& request) const;
    Reply pixel(const Json& request) const;
    Reply find_command(const Json& request) const;
    /// The frame's time on a console and, of two recordings, how the frame's primitives differ.
    Reply costs(const Json& request) const;

private:
    void add_side(std::string name, FrameFeed feed);
    /// The side that the request names, which is checked to have the request's frame.
    const FrameStore& store_for(const Json& request) const;
    bool both_have(std::int64_t frame) const;

    std::vector<std::filesystem::path> recordings_;
    std::vector<std::string> names_;
    std::vector<std::unique_ptr<FrameStore>> stores_;
    std::optional<golden::RecordingDiff> diff_;
};

}  // namespace psx::web
