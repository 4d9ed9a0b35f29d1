#pragma once

#include <array>
#include <cstdint>

#include "golden/pictures/rows.hpp"

namespace psx::golden {

/// Decides whether a pixel of one picture equals a pixel of another, by the rules at the top of compare.hpp.
class PixelMatcher {
public:
    /// Reads both pictures to learn how they were widened to 8 bits, unless both hold halfwords.
    PixelMatcher(const Rows& first, const Rows& second);

    bool same(std::uint32_t first, std::uint32_t second) const {
        return halfwords_ ? first == second : comparable(0, first) == comparable(1, second);
    }

private:
    std::uint32_t comparable(int side, std::uint32_t pixel) const {
        const Rgba color = color_of(pixel, formats_[side]);
        if (side != widened_side_) {
            return color.word();
        }
        return Rgba{red_blue_[color.r >> 3], green_[color.g >> 3], red_blue_[color.b >> 3], color.a}.word();
    }

    std::array<PixelFormat, 2> formats_;
    bool halfwords_;
    /// The picture that holds only 15-bit colors, or -1, and the tables that widen it as the other picture was.
    int widened_side_ = -1;
    std::array<std::uint8_t, 32> red_blue_{}, green_{};
};

}  // namespace psx::golden
