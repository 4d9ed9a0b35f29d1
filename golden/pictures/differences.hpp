// Counting, describing and drawing the pixels in which two pictures differ.
#pragma once

#include <string>

#include <psxworld/golden/pictures/compare.hpp>
#include "golden/pictures/pixel_matcher.hpp"

namespace psx::golden {

/// The colors of a difference picture, beside the dim gray of pixels that agree.
inline constexpr Rgba kDifferingPixel = {255, 0, 255};
inline constexpr Rgba kUnpairedPixel = {0, 64, 192};
Rgba dimmed(Rgba color);

std::string describe_pixel_value(std::uint32_t pixel, PixelFormat format);

/// Adds a differing pixel to the count and the bounding box. Pixels must come row by row, from the top.
void add_difference(Comparison& comparison, int x, int y);
/// The summary of a comparison with a count above 0, given the two values of the first differing pixel.
std::string describe_differences(const Comparison& comparison, const PictureNames& names, const std::string& expected,
                                 const std::string& actual);

/// Compares the pictures with their top left corners together. Of different sizes it says only that they differ.
Comparison compare_rows(const Rows& expected, const Rows& actual, const PixelMatcher& matcher,
                        const PictureNames& names);
/// As difference_picture(). The result reads `expected` and `actual` as it is read itself.
Rows difference_rows(const Rows& expected, const Rows& actual, const PixelMatcher& matcher);

}  // namespace psx::golden
