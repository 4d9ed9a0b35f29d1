#include <psxworld/golden/pictures/picture.hpp>

#include <xxhash.h>
#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

#include "golden/pictures/rows.hpp"

namespace psx::golden {

static_assert(std::endian::native == std::endian::little, "pixels are hashed and copied as little-endian words");

void append_halfwords(Picture& picture, std::span<const std::uint16_t> halfwords) {
    picture.pixels.insert(picture.pixels.end(), halfwords.begin(), halfwords.end());
}

Picture Picture::from_halfwords(std::span<const std::uint16_t> halfwords, int width, int height, int pitch) {
    const std::int64_t step = pitch == 0 ? width : pitch;
    if (width < 0 || height < 0 || step < width ||
        (height > 0 && std::ssize(halfwords) < step * (height - 1) + width)) {
        throw std::invalid_argument("too few halfwords for a picture of that size");
    }
    Picture picture{width, height, PixelFormat::kHalfword};
    picture.pixels.reserve(static_cast<std::size_t>(width) * height);
    for (int y = 0; y < height; ++y) {
        append_halfwords(picture, halfwords.subspan(static_cast<std::size_t>(y * step), width));
    }
    return picture;
}

Picture Picture::from_rgba(std::span<const std::uint8_t> bytes, int width, int height) {
    if (width < 0 || height < 0 || bytes.size() != std::uint64_t{4} * width * height) {
        throw std::invalid_argument("a picture of that size has another number of bytes");
    }
    Picture picture = filled(width, height);
    std::ranges::copy(bytes, reinterpret_cast<std::uint8_t*>(picture.pixels.data()));
    return picture;
}

Picture Picture::filled(int width, int height, Rgba color) {
    if (width < 0 || height < 0) {
        throw std::invalid_argument("a picture's size cannot be negative");
    }
    return {width, height, PixelFormat::kRgba,
            std::vector<std::uint32_t>(static_cast<std::size_t>(width) * height, color.word())};
}

Rgba Picture::color(int x, int y) const { return color_of(at(x, y), format); }

std::uint64_t Picture::hash() const {
    const std::uint64_t shape = static_cast<std::uint64_t>(width) << 1 | static_cast<std::uint64_t>(format);
    return XXH3_64bits_withSeed(pixels.data(), pixels.size() * sizeof(std::uint32_t), shape);
}

}  // namespace psx::golden
