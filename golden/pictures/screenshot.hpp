// Compares a frame with an emulator's screenshot: finds the frame, then compares every pixel that both pictures show.
#pragma once

#include <optional>
#include <string>

#include <psxworld/golden/pictures/compare.hpp>

namespace psx::golden {

struct ScreenshotMatch {
    /// Where the frame was found, as a phrase: "B shows A at (8, 4), enlarged 2 x 2 times".
    std::string placement;
    /// Of the pixels that both pictures show, counted and located as pixels of the frame. A pixel of the frame
    /// differs if any pixel of the screenshot that stands for it does.
    Comparison overlap;
    /// Empty if what lies outside the overlap has a single color in each picture. Otherwise a phrase that says how
    /// many pixels could not be compared.
    std::string unchecked;
    /// Whether the frame lies anywhere but at the top left corner in its own size.
    bool moved = false;
    /// As difference_picture(), in the size of the frame.
    Picture difference;
};

/// Either picture may be the frame: it is the picture of halfwords if there is just one, or else the smaller picture.
std::optional<ScreenshotMatch> match_screenshot(const Picture& first, const Picture& second, const PictureNames& names);

}  // namespace psx::golden
