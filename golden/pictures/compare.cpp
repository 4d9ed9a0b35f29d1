#include <psxworld/golden/pictures/compare.hpp>

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <optional>

namespace psx::golden {
namespace {

using Widen = int (*)(int);

/// One way to make 8 bits of 5. All of them keep the 5 bits on top.
struct Widening {
    Widen red_blue, green;

    std::uint32_t apply(Rgba color) const {
        return Rgba{static_cast<std::uint8_t>(red_blue(color.r >> 3)), static_cast<std::uint8_t>(green(color.g >> 3)),
                    static_cast<std::uint8_t>(red_blue(color.b >> 3)), color.a}
            .word();
    }
};

constexpr Widen kShifted = [](int v) { return v << 3; };
constexpr Widen kRepeated = [](int v) { return v << 3 | v >> 2; };
constexpr Widen kRounded = [](int v) { return (v * 255 + 15) / 31; };
constexpr Widen kScaled = [](int v) { return v * 255 / 31; };
// By way of RGB565, whose green has a sixth bit: zero, or a copy of the top one.
constexpr Widen kSixthZero = [](int v) { return v << 3 | v >> 3; };
constexpr Widen kSixthCopied = [](int v) { return v << 3 | (v >> 4) << 2 | v >> 3; };
constexpr std::array<Widening, 6> kWidenings = {{{kShifted, kShifted},
                                                 {kRepeated, kRepeated},
                                                 {kRounded, kRounded},
                                                 {kScaled, kScaled},
                                                 {kRepeated, kSixthZero},
                                                 {kRepeated, kSixthCopied}}};

/// For each widening, how many of a picture's channel values it cannot have made.
using Misfits = std::array<std::int64_t, kWidenings.size()>;

Misfits count_misfits(const Picture& picture) {
    std::array<std::int64_t, 256> red_blue{};
    std::array<std::int64_t, 256> green{};
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const Rgba color = picture.color(x, y);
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

/// Two pictures, brought to the same terms.
class PicturePair {
public:
    PicturePair(const Picture& first, const Picture& second)
        : pictures_{&first, &second},
          halfwords_(first.format == PixelFormat::kHalfword && second.format == PixelFormat::kHalfword) {
        if (halfwords_) {
            return;
        }
        const std::array misfits = {count_misfits(first), count_misfits(second)};
        for (int side = 0; side < 2; ++side) {
            if (std::ranges::min(misfits[side]) == 0) {
                const Misfits& other = misfits[1 - side];
                widenings_[side] = &kWidenings[std::ranges::min_element(other) - other.begin()];
                return;
            }
        }
    }

    /// `scale` enlarges side `small` by whole numbers.
    bool same(int x, int y, int small = 0, int scale_x = 1, int scale_y = 1) const {
        return value(small, x / scale_x, y / scale_y) == value(1 - small, x, y);
    }

    /// Whether one picture is the other with every pixel repeated.
    std::optional<std::string> enlargement() const {
        for (int small = 0; small < 2; ++small) {
            const Picture& from = *pictures_[small];
            const Picture& to = *pictures_[1 - small];
            if (from.pixels.empty() || to.pixels.empty() || to.width % from.width != 0 ||
                to.height % from.height != 0) {
                continue;
            }
            const int scale_x = to.width / from.width;
            const int scale_y = to.height / from.height;
            bool all = true;
            for (int i = 0; all && i < to.width * to.height; ++i) {
                all = same(i % to.width, i / to.width, small, scale_x, scale_y);
            }
            if (all) {
                return fmt::format("one is the other enlarged {} x {} times", scale_x, scale_y);
            }
        }
        return std::nullopt;
    }

    /// Whether one picture lies whole inside the other, as in a screenshot with borders.
    std::optional<std::string> border() const {
        for (int small = 0; small < 2; ++small) {
            const Picture& inner = *pictures_[small];
            const Picture& outer = *pictures_[1 - small];
            // A plain picture nearly fits everywhere. The budget keeps the search in proportion to the size.
            std::int64_t budget = 64 * std::ssize(outer.pixels);
            for (int top = 0; top + inner.height <= outer.height && budget > 0; ++top) {
                for (int left = 0; left + inner.width <= outer.width && budget > 0; ++left) {
                    if (!inner.pixels.empty() && lies_at(small, left, top, budget)) {
                        return fmt::format("the smaller lies in the larger at ({}, {})", left, top);
                    }
                }
            }
        }
        return std::nullopt;
    }

private:
    std::uint32_t value(int side, int x, int y) const {
        const Picture& picture = *pictures_[side];
        if (halfwords_) {
            return picture.at(x, y);
        }
        return widenings_[side] != nullptr ? widenings_[side]->apply(picture.color(x, y)) : picture.color(x, y).word();
    }

    /// Starts in the middle, where a frame is least likely to be plain.
    bool lies_at(int small, int left, int top, std::int64_t& budget) const {
        const Picture& inner = *pictures_[small];
        const int size = inner.width * inner.height;
        for (int i = 0; i < size; ++i, --budget) {
            const int place = (i + inner.height / 2 * inner.width + inner.width / 2) % size;
            const int x = place % inner.width;
            const int y = place / inner.width;
            if (value(small, x, y) != value(1 - small, left + x, top + y)) {
                return false;
            }
        }
        return true;
    }

    std::array<const Picture*, 2> pictures_;
    bool halfwords_;
    std::array<const Widening*, 2> widenings_{};
};

std::string describe_sizes(const PicturePair& pair, const Picture& expected, const Picture& actual) {
    const std::string sizes =
        fmt::format("{} x {} and {} x {}", expected.width, expected.height, actual.width, actual.height);
    std::optional<std::string> relation = pair.enlargement();
    if (!relation) {
        relation = pair.border();
    }
    return relation ? fmt::format("only the size differs: {}; {}", sizes, *relation) : "the sizes differ: " + sizes;
}

}  // namespace

std::string describe_pixel(const Picture& picture, int x, int y) {
    if (picture.format == PixelFormat::kHalfword) {
        return fmt::format("{:04X}", picture.at(x, y));
    }
    const Rgba color = picture.color(x, y);
    return fmt::format("#{:02X}{:02X}{:02X}", color.r, color.g, color.b) +
           (color.a == 255 ? "" : fmt::format("{:02X}", color.a));
}

Comparison compare(const Picture& expected, const Picture& actual, const PictureNames& names) {
    const PicturePair pair(expected, actual);
    Comparison result;
    result.same_size = expected.width == actual.width && expected.height == actual.height;
    for (int y = 0; y < std::min(expected.height, actual.height); ++y) {
        for (int x = 0; x < std::min(expected.width, actual.width); ++x) {
            if (pair.same(x, y)) {
                continue;
            }
            if (result.count++ == 0) {
                result.first_x = result.left = result.right = x;
                result.first_y = result.top = y;
            }
            result.left = std::min(result.left, x);
            result.right = std::max(result.right, x);
            result.bottom = y;
        }
    }
    if (!result.same_size) {
        result.summary = describe_sizes(pair, expected, actual);
    } else if (result.count == 0) {
        result.summary = fmt::format("identical: 0 of {} pixels differ", expected.pixels.size());
    } else {
        result.summary = fmt::format("{} {} in ({}, {})-({}, {}); first at ({}, {}): {} {}, {} {}", result.count,
                                     result.count == 1 ? "pixel differs" : "pixels differ", result.left, result.top,
                                     result.right, result.bottom, result.first_x, result.first_y, names.expected,
                                     describe_pixel(expected, result.first_x, result.first_y), names.actual,
                                     describe_pixel(actual, result.first_x, result.first_y));
    }
    return result;
}

Picture difference_picture(const Picture& expected, const Picture& actual) {
    constexpr Rgba kDiffers = {255, 0, 255};
    constexpr Rgba kUnpaired = {0, 64, 192};
    const PicturePair pair(expected, actual);
    Picture result =
        Picture::filled(std::max(expected.width, actual.width), std::max(expected.height, actual.height), kUnpaired);
    for (int y = 0; y < std::min(expected.height, actual.height); ++y) {
        for (int x = 0; x < std::min(expected.width, actual.width); ++x) {
            const Rgba color = expected.color(x, y);
            const auto gray = static_cast<std::uint8_t>((color.r + 2 * color.g + color.b) / 10);
            result.at(x, y) = (pair.same(x, y) ? Rgba{gray, gray, gray} : kDiffers).word();
        }
    }
    return result;
}

}  // namespace psx::golden
