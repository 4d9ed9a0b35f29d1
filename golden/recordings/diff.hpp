// The first command at which two recordings draw differently.
//
// Two recordings draw the same if each command that changes VRAM in one makes the same change as a command of the
// other, in the same order, and each frame ends with the same picture on the screen. The files' formats, their division
// into packets, and commands that change nothing make no difference.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace psx::golden {

struct DiffSide {
    std::filesystem::path path;
    /// What the report calls it.
    std::string label;
    /// False for a scratch file, whose lines and offsets mean nothing to the user.
    bool shows_places = true;
};

struct RecordingDiff {
    bool same = true;
    /// Several lines. The first names the frame and the command.
    std::string report;
    /// The frame of the first difference.
    std::int64_t frame = 0;
};

/// Frames before `first_frame` are played, and taken to end the same. Throws files::InputError.
RecordingDiff diff_recordings(const DiffSide& first, const DiffSide& second, std::int64_t first_frame = 0);

}  // namespace psx::golden
