// Writes the frames of a run as PNG files, as one animation, or both. Other cores compress them while the run goes on.
//
//     FrameWriter writer("run.png");
//     for (...) {
//         writer.add(display_picture(gpu), {.fields = 1}, is_shot ? folder / name : "");
//     }
//     writer.finish();
#pragma once

#include <deque>
#include <filesystem>
#include <future>
#include <optional>

#include <psxworld/golden/pictures/picture.hpp>
#include "golden/frames/animation.hpp"

namespace psx::golden {

class FrameWriter {
public:
    /// With an empty path there is no animation.
    explicit FrameWriter(const std::filesystem::path& animation);

    bool animates() const { return animation_.has_value(); }

    /// Adds the picture to the animation, and writes it to `png` unless that is empty. A failure is thrown by a later
    /// call.
    void add(Picture picture, FrameTime time, std::filesystem::path png);
    void finish();

private:
    struct Pending {
        int width, height;
        FrameTime time;
        std::future<files::Bytes> image;
    };

    void finish_oldest();

    std::optional<Animation> animation_;
    std::deque<Pending> pending_;
};

}  // namespace psx::golden
