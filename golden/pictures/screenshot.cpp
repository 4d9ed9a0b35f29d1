#include "golden/pictures/screenshot.hpp"

#include <fmt/format.h>
#include <array>

#include "golden/pictures/differences.hpp"
#include "golden/pictures/frame_search.hpp"

namespace psx::golden {
namespace {

/// Whether the pixels outside `inside` all have the same color, as a border has.
bool is_plain_outside(const Picture& picture, const PixelBox& inside) {
    std::optional<Rgba> border;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            if (inside.contains(x, y)) {
                x = inside.right() - 1;
            } else if (!border) {
                border = picture.color(x, y);
            } else if (*border != picture.color(x, y)) {
                return false;
            }
        }
    }
    return true;
}

/// The two pictures and what is known of them, with the frame first.
struct PlacedFrame {
    const Picture& frame;
    const Picture& screenshot;
    std::string_view frame_name, screenshot_name;
    FramePlacement placement;
    PixelBox in_frame = shown_of_frame(placement, frame, screenshot);
    PixelBox in_screenshot = shown_in_screenshot(placement, frame, screenshot);
};

std::string describe_placement(const PlacedFrame& placed) {
    const FramePlacement& at = placed.placement;
    std::string text =
        fmt::format("{} shows {} at ({}, {})", placed.screenshot_name, placed.frame_name, at.left, at.top);
    if (at.scale_x != 1 || at.scale_y != 1) {
        text += fmt::format(", enlarged {} x {} times", at.scale_x, at.scale_y);
    }
    if (placed.in_screenshot.area() < std::ssize(placed.screenshot.pixels)) {
        text += ", with a border";
    }
    const PixelBox& shown = placed.in_frame;
    if (shown.area() < std::ssize(placed.frame.pixels)) {
        text += fmt::format(", cut to ({}, {})-({}, {})", shown.left, shown.top, shown.right() - 1, shown.bottom() - 1);
    }
    return text;
}

std::string describe_unchecked(const PlacedFrame& placed) {
    std::string text;
    const auto add = [&](const Picture& picture, const PixelBox& inside, std::string_view name,
                         std::string_view other) {
        if (!is_plain_outside(picture, inside)) {
            text += fmt::format("{}{} pixels of {} lie outside {} and are not a plain border", text.empty() ? "" : "; ",
                                std::ssize(picture.pixels) - inside.area(), name, other);
        }
    };
    add(placed.frame, placed.in_frame, placed.frame_name, placed.screenshot_name);
    add(placed.screenshot, placed.in_screenshot, placed.screenshot_name, placed.frame_name);
    return text;
}

/// The first value in the screenshot's block for frame pixel (x, y) that does not match that pixel.
std::optional<std::uint32_t> find_mismatch(const PlacedFrame& placed, const PixelMatcher& matcher, int x, int y) {
    const int left = placed.placement.left + x * placed.placement.scale_x;
    const int top = placed.placement.top + y * placed.placement.scale_y;
    const int right = std::min(placed.screenshot.width, left + placed.placement.scale_x);
    const int bottom = std::min(placed.screenshot.height, top + placed.placement.scale_y);
    for (int row = std::max(0, top); row < bottom; ++row) {
        for (int column = std::max(0, left); column < right; ++column) {
            if (!matcher.same(placed.frame.at(x, y), placed.screenshot.at(column, row))) {
                return placed.screenshot.at(column, row);
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<ScreenshotMatch> match_screenshot(const Picture& first, const Picture& second,
                                                const PictureNames& names) {
    const bool first_is_frame = first.format != second.format ? first.format == PixelFormat::kHalfword
                                                              : first.pixels.size() <= second.pixels.size();
    const Picture& frame = first_is_frame ? first : second;
    const Picture& screenshot = first_is_frame ? second : first;
    const std::optional<FramePlacement> placement = find_frame(frame, screenshot);
    if (!placement) {
        return std::nullopt;
    }
    const PlacedFrame placed{frame, screenshot, first_is_frame ? names.expected : names.actual,
                             first_is_frame ? names.actual : names.expected, *placement};
    ScreenshotMatch match{.placement = describe_placement(placed),
                          .unchecked = describe_unchecked(placed),
                          .moved = *placement != FramePlacement(),
                          .difference = Picture::filled(frame.width, frame.height, kUnpairedPixel)};

    const PixelMatcher matcher(rows_of(frame, placed.in_frame), rows_of(screenshot, placed.in_screenshot));
    std::array<std::string, 2> first_values;  // in the order of the arguments
    for (int y = placed.in_frame.top; y < placed.in_frame.bottom(); ++y) {
        for (int x = placed.in_frame.left; x < placed.in_frame.right(); ++x) {
            const std::optional<std::uint32_t> mismatch = find_mismatch(placed, matcher, x, y);
            match.difference.at(x, y) = (mismatch ? kDifferingPixel : dimmed(frame.color(x, y))).word();
            if (!mismatch) {
                continue;
            }
            if (match.overlap.count == 0) {
                first_values[first_is_frame ? 0 : 1] = describe_pixel(frame, x, y);
                first_values[first_is_frame ? 1 : 0] = describe_pixel_value(*mismatch, screenshot.format);
            }
            add_difference(match.overlap, x, y);
        }
    }
    match.overlap.summary = match.overlap.count == 0
                                ? fmt::format("identical: 0 of {} pixels differ", placed.in_frame.area())
                                : describe_differences(match.overlap, names, first_values[0], first_values[1]);
    return match;
}

}  // namespace psx::golden
