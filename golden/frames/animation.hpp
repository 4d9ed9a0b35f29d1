// An animated PNG, which is lossless and which every browser plays.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "platform/files/file_io.hpp"
#include "platform/files/folders.hpp"

namespace psx::golden {

/// How long a frame is shown.
struct FrameTime {
    int fields = 1;
    bool pal = false;  ///< 50 fields to the second, and not 60
};

/// The header needs the number of frames and the largest size, so the frames wait in a scratch file until finish().
class Animation {
public:
    explicit Animation(const std::filesystem::path& path);

    /// `image` is from compress_image(). A frame that repeats the last one only makes that one last longer.
    void add(int width, int height, files::Bytes image, FrameTime time);
    /// Frames smaller than the largest are centered.
    void finish();

private:
    struct Frame {
        int width, height;
        std::size_t bytes;
        FrameTime time;
    };

    files::AtomicFile file_;
    files::ScratchFolder scratch_;
    files::AtomicFile images_;
    std::vector<Frame> frames_;
    files::Bytes last_image_;
};

}  // namespace psx::golden
