// A picture read one row at a time, so that the largest pictures can be compared without holding them in memory.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <span>

#include <psxworld/golden/pictures/picture.hpp>

namespace psx::golden {

struct PixelBox {
    int left = 0, top = 0, width = 0, height = 0;

    int right() const { return left + width; }
    int bottom() const { return top + height; }
    std::int64_t area() const { return std::int64_t{width} * height; }
    bool contains(int x, int y) const { return x >= left && x < right() && y >= top && y < bottom(); }
};

struct Rows {
    int width = 0, height = 0;
    PixelFormat format = PixelFormat::kHalfword;
    /// The result is valid until the next call. Asking for an earlier row may mean decoding a file again.
    std::function<std::span<const std::uint32_t>(int y)> row;
};

/// A view of part of `picture`, which must outlive the view.
inline Rows rows_of(const Picture& picture, PixelBox box) {
    return {box.width, box.height, picture.format, [&picture, box](int y) {
                const std::size_t start = static_cast<std::size_t>(box.top + y) * picture.width + box.left;
                return std::span(picture.pixels).subspan(start, box.width);
            }};
}

inline Rows rows_of(const Picture& picture) { return rows_of(picture, {0, 0, picture.width, picture.height}); }

inline Picture picture_of(const Rows& rows) {
    Picture picture{rows.width, rows.height, rows.format};
    picture.pixels.reserve(static_cast<std::size_t>(rows.width) * rows.height);
    for (int y = 0; y < rows.height; ++y) {
        const std::span<const std::uint32_t> row = rows.row(y);
        picture.pixels.insert(picture.pixels.end(), row.begin(), row.end());
    }
    return picture;
}

/// Adds the halfwords after the picture's last pixel. The loop is in this library so that it is vectorized.
void append_halfwords(Picture& picture, std::span<const std::uint16_t> halfwords);

/// As Picture::color().
inline Rgba color_of(std::uint32_t pixel, PixelFormat format) {
    if (format == PixelFormat::kRgba) {
        return std::bit_cast<Rgba>(pixel);
    }
    const auto channel = [pixel](int shift) { return static_cast<std::uint8_t>((pixel >> shift & 31) << 3); };
    return {channel(0), channel(5), channel(10)};
}

/// The top five bits of each channel of an Rgba::word(), packed as in VRAM.
inline std::uint16_t top_bits_of(std::uint32_t rgba) {
    return static_cast<std::uint16_t>((rgba >> 3 & 31) | (rgba >> 11 & 31) << 5 | (rgba >> 19 & 31) << 10);
}

}  // namespace psx::golden
