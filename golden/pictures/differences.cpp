#include "golden/pictures/differences.hpp"

#include <fmt/format.h>
#include <algorithm>

namespace psx::golden {

Rgba dimmed(Rgba color) {
    const auto gray = static_cast<std::uint8_t>((color.r + 2 * color.g + color.b) / 10);
    return {gray, gray, gray};
}

std::string describe_pixel_value(std::uint32_t pixel, PixelFormat format) {
    if (format == PixelFormat::kHalfword) {
        return fmt::format("{:04X}", pixel);
    }
    const Rgba color = color_of(pixel, format);
    return fmt::format("#{:02X}{:02X}{:02X}", color.r, color.g, color.b) +
           (color.a == 255 ? "" : fmt::format("{:02X}", color.a));
}

void add_difference(Comparison& comparison, int x, int y) {
    if (comparison.count++ == 0) {
        comparison.first_x = comparison.left = comparison.right = x;
        comparison.first_y = comparison.top = y;
    }
    comparison.left = std::min(comparison.left, x);
    comparison.right = std::max(comparison.right, x);
    comparison.bottom = y;
}

std::string describe_differences(const Comparison& comparison, const PictureNames& names, const std::string& expected,
                                 const std::string& actual) {
    return fmt::format("{} {} in ({}, {})-({}, {}); first at ({}, {}): {} {}, {} {}", comparison.count,
                       comparison.count == 1 ? "pixel differs" : "pixels differ", comparison.left, comparison.top,
                       comparison.right, comparison.bottom, comparison.first_x, comparison.first_y, names.expected,
                       expected, names.actual, actual);
}

Comparison compare_rows(const Rows& expected, const Rows& actual, const PixelMatcher& matcher,
                        const PictureNames& names) {
    Comparison result;
    result.same_size = expected.width == actual.width && expected.height == actual.height;
    std::string first_expected;
    std::string first_actual;
    const int width = std::min(expected.width, actual.width);
    for (int y = 0; y < std::min(expected.height, actual.height); ++y) {
        const std::uint32_t* const expected_row = expected.row(y).data();
        const std::uint32_t* const actual_row = actual.row(y).data();
        for (int x = 0; x < width; ++x) {
            if (matcher.same(expected_row[x], actual_row[x])) {
                continue;
            }
            if (result.count == 0) {
                first_expected = describe_pixel_value(expected_row[x], expected.format);
                first_actual = describe_pixel_value(actual_row[x], actual.format);
            }
            add_difference(result, x, y);
        }
    }
    if (!result.same_size) {
        result.summary = fmt::format("the sizes differ: {} x {} and {} x {}", expected.width, expected.height,
                                     actual.width, actual.height);
    } else if (result.count == 0) {
        result.summary = fmt::format("identical: 0 of {} pixels differ", std::int64_t{width} * expected.height);
    } else {
        result.summary = describe_differences(result, names, first_expected, first_actual);
    }
    return result;
}

Rows difference_rows(const Rows& expected, const Rows& actual, const PixelMatcher& matcher) {
    const int width = std::max(expected.width, actual.width);
    const auto row = [=, pixels = std::vector<std::uint32_t>()](int y) mutable {
        pixels.assign(width, kUnpairedPixel.word());
        if (y < std::min(expected.height, actual.height)) {
            const std::span<const std::uint32_t> expected_row = expected.row(y);
            const std::span<const std::uint32_t> actual_row = actual.row(y);
            for (std::size_t x = 0; x < std::min(expected_row.size(), actual_row.size()); ++x) {
                const bool same = matcher.same(expected_row[x], actual_row[x]);
                pixels[x] = (same ? dimmed(color_of(expected_row[x], expected.format)) : kDifferingPixel).word();
            }
        }
        return std::span<const std::uint32_t>(pixels);
    };
    return {width, std::max(expected.height, actual.height), PixelFormat::kRgba, row};
}

}  // namespace psx::golden
