// Exact comparison of two pictures.
//
// Two pictures of halfwords are compared on all 16 bits. Otherwise there is no mask bit, and colors are compared.
// Emulators widen 5 bits to 8 in several ways, so a picture that holds only 15-bit colors is first widened in the way
// that the other one was. That is no tolerance: one step of one 5-bit channel differs, and so does one step of a
// 24-bit picture.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <psxworld/golden/pictures/picture.hpp>

namespace psx::golden {

struct Comparison {
    bool same_size = true;
    /// How many pixels differ; if the sizes do, within the top left part that both have.
    std::int64_t count = 0;
    /// If `count` is not 0: the bounding box, all sides included, and the first such pixel in reading order.
    int left = 0, top = 0, right = 0, bottom = 0;
    int first_x = 0, first_y = 0;
    /// All of that as a sentence.
    std::string summary;

    bool matches() const { return same_size && count == 0; }
};

/// What the summary calls the two pictures.
struct PictureNames {
    std::string_view expected = "expected", actual = "actual";
};

Comparison compare(const Picture& expected, const Picture& actual, const PictureNames& names = {});

/// Large enough for both. Pixels that differ are magenta, those that only one has are blue, the rest are dim gray.
Picture difference_picture(const Picture& expected, const Picture& actual);

/// Four hex digits for a halfword, and #RRGGBB or #RRGGBBAA for 8-bit color.
std::string describe_pixel(const Picture& picture, int x, int y);

}  // namespace psx::golden
