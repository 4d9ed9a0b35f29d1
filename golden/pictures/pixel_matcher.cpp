#include "golden/pictures/pixel_matcher.hpp"

#include <algorithm>

namespace psx::golden {
namespace {

using Widen = int (*)(int);

/// A way in which emulators widen a 5-bit channel to 8 bits. Every way keeps the 5 bits on top.
struct Widening {
    Widen red_blue, green;
};

constexpr Widen kShifted = [](int v) { return v << 3; };
constexpr Widen kRepeated = [](int v) { return v << 3 | v >> 2; };
constexpr Widen kRounded = [](int v) { return (v * 255 + 15) / 31; };
constexpr Widen kScaled = [](int v) { return v * 255 / 31; };
// By way of RGB565, whose green has a sixth bit: zero, or a copy of the top bit.
constexpr Widen kSixthZero = [](int v) { return v << 3 | v >> 3; };
constexpr Widen kSixthCopied = [](int v) { return v << 3 | (v >> 4) << 2 | v >> 3; };
constexpr std::array<Widening, 6> kWidenings = {{{kShifted, kShifted},
                                                 {kRepeated, kRepeated},
                                                 {kRounded, kRounded},
                                                 {kScaled, kScaled},
                                                 {kRepeated, kSixthZero},
                                                 {kRepeated, kSixthCopied}}};

/// For each widening, how many of a picture's channel values that widening cannot produce.
using Misfits = std::array<std::int64_t, kWidenings.size()>;

Misfits count_misfits(const Rows& picture) {
    std::array<std::int64_t, 256> red_blue{};
    std::array<std::int64_t, 256> green{};
    for (int y = 0; y < picture.height; ++y) {
        for (const std::uint32_t pixel : picture.row(y)) {
            const Rgba color = color_of(pixel, picture.format);
            ++red_blue[color.r];
            ++green[color.g];
            ++red_blue[color.b];
        }
    }
    Misfits misfits{};
    for (std::size_t way = 0; way < kWidenings.size(); ++way) {
        for (int value = 0; value < 256; ++value) {
            misfits[way] += (kWidenings[way].red_blue(value >> 3) != value ? red_blue[value] : 0) +
                            (kWidenings[way].green(value >> 3) != value ? green[value] : 0);
        }
    }
    return misfits;
}

}  // namespace

PixelMatcher::PixelMatcher(const Rows& first, const Rows& second)
    : formats_{first.format, second.format},
      halfwords_(first.format == PixelFormat::kHalfword && second.format == PixelFormat::kHalfword) {
    if (halfwords_) {
        return;
    }
    const std::array misfits = {count_misfits(first), count_misfits(second)};
    for (int side = 0; side < 2; ++side) {
        if (std::ranges::min(misfits[side]) == 0) {
            const Misfits& other = misfits[1 - side];
            const Widening& widening = kWidenings[std::ranges::min_element(other) - other.begin()];
            for (int value = 0; value < 32; ++value) {
                red_blue_[value] = static_cast<std::uint8_t>(widening.red_blue(value));
                green_[value] = static_cast<std::uint8_t>(widening.green(value));
            }
            widened_side_ = side;
            return;
        }
    }
}

}  // namespace psx::golden
