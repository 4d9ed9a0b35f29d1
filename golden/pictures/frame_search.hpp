// Finds a frame in an emulator's screenshot, which may enlarge the frame by whole numbers, put borders around it, and
// cut off its edges. The search tolerates differing pixels, since finding them is the purpose of the comparison after.
#pragma once

#include <optional>

#include "golden/pictures/rows.hpp"

namespace psx::golden {

/// A larger picture than this is no PlayStation frame, and is not searched for.
inline constexpr std::int64_t kMaxFramePixels = 2048 * 1024;
inline constexpr int kMaxScreenshotScale = 32;

struct FramePlacement {
    /// Where the frame's top left corner lies, in the screenshot's pixels. Negative if that edge is cut off.
    int left = 0, top = 0;
    int scale_x = 1, scale_y = 1;

    bool operator==(const FramePlacement&) const = default;
};

/// The pixels of the screenshot that show the frame.
PixelBox shown_in_screenshot(const FramePlacement& placement, const Picture& frame, const Picture& screenshot);
/// The pixels of the frame that the screenshot shows, in whole or in part.
PixelBox shown_of_frame(const FramePlacement& placement, const Picture& frame, const Picture& screenshot);

/// The screenshot must show at least three quarters of the frame's width and of its height.
std::optional<FramePlacement> find_frame(const Picture& frame, const Picture& screenshot);

}  // namespace psx::golden
