// Where two recordings part.
//
// They draw the same if each command that changes VRAM has its like in the other, in the same order, and each frame
// ends with the same picture on the screen. The format, the cut into packets and commands that change nothing play no
// part.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace psx::golden {

struct DiffSide {
    std::filesystem::path path;
    /// What the report calls it.
    std::string label;
};

struct RecordingDiff {
    bool same = true;
    /// Several lines. The first names the frame and the command.
    std::string report;
};

/// Frames before `first_frame` are played, and taken to end the same. Throws files::InputError.
RecordingDiff diff_recordings(const DiffSide& first, const DiffSide& second, std::int64_t first_frame = 0);

}  // namespace psx::golden
