#include <psxworld/golden/pictures/compare.hpp>

#include <fmt/format.h>

#include "golden/pictures/differences.hpp"
#include "golden/pictures/screenshot.hpp"

namespace psx::golden {

std::string describe_pixel(const Picture& picture, int x, int y) {
    return describe_pixel_value(picture.at(x, y), picture.format);
}

Comparison compare(const Picture& expected, const Picture& actual, const PictureNames& names) {
    const Rows expected_rows = rows_of(expected);
    const Rows actual_rows = rows_of(actual);
    Comparison result = compare_rows(expected_rows, actual_rows, PixelMatcher(expected_rows, actual_rows), names);
    if (!result.same_size) {
        const std::optional<ScreenshotMatch> match = match_screenshot(expected, actual, names);
        if (match && match->overlap.count == 0) {
            result.summary = fmt::format("only the size differs: {} x {} and {} x {}; {}", expected.width,
                                         expected.height, actual.width, actual.height, match->placement);
        }
    }
    return result;
}

Picture difference_picture(const Picture& expected, const Picture& actual) {
    const Rows expected_rows = rows_of(expected);
    const Rows actual_rows = rows_of(actual);
    return picture_of(difference_rows(expected_rows, actual_rows, PixelMatcher(expected_rows, actual_rows)));
}

}  // namespace psx::golden
