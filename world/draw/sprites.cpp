#include "world/draw/sprites.hpp"

#include <array>

#include "world/data/position.hpp"
#include "world/sim/core/random.hpp"

namespace psx::world {
namespace {

constexpr std::int32_t kWhite = 15;

constexpr auto kSpritePalettes = [] {
    std::array<Palette, 2> palettes{};
    for (std::int32_t level = 1; level <= kWhite; ++level) {
        const std::int32_t gray = (2 * level + 1) * 0x421;
        palettes[sprite::kVaporPalette][level] = static_cast<std::uint16_t>(0x8000 | gray);
        palettes[sprite::kOpaquePalette][level] = static_cast<std::uint16_t>(gray);
    }
    return palettes;
}();

/// Smooth noise in 0..255, with blobs about four texels across.
std::int32_t sprite_noise(std::int32_t x, std::int32_t y) {
    const auto at = [](std::int32_t column, std::int32_t row) -> std::int32_t {
        return kRandomTable[(kRandomTable[column & 255] + row) & 255];
    };
    const std::int32_t column = x >> 2, row = y >> 2, across = x & 3, down = y & 3;
    const std::int32_t upper = at(column, row) * (4 - across) + at(column + 1, row) * across;
    const std::int32_t lower = at(column, row + 1) * (4 - across) + at(column + 1, row + 1) * across;
    return (upper * (4 - down) + lower * down) >> 4;
}

/// A texel's distance from the middle of a large sprite, where 256 is the sprite's edge.
std::int32_t sprite_radius(std::int32_t x, std::int32_t y) {
    const std::int32_t across = (2 * x - 31) * 17 / 2, down = (2 * y - 31) * 17 / 2;
    return gte::square_root0(across * across + down * down);
}

/// This and small_sprite() give the brightness of a texel, which the caller clamps to 0..255.
std::int32_t large_sprite(std::int32_t u, std::int32_t v) {
    const std::int32_t radius = sprite_radius(u % sprite::kLarge, v % sprite::kLarge);
    const std::int32_t inside = std::max(256 - radius, 0);
    const std::int32_t noise = sprite_noise(u, v);
    if (v < sprite::kLarge) {
        // A puff frays as it ages.
        const std::int32_t age = u / sprite::kLarge;
        return std::min(2 * inside, 255) * (noise + 200 - 50 * age) / 400;
    }
    switch (u / sprite::kLarge * sprite::kLarge) {
        case sprite::kRing.u:
            return (255 - 5 * magnitude(radius - 200)) * (noise + 160) / 400;
        case sprite::kFoam.u:
            return std::min(3 * inside, 255) * (sprite_noise(2 * u, 2 * v) + noise - 110) / 256;
        case sprite::kGlow.u:
            return inside * inside / 170;
        default:
            return 3 * inside;
    }
}

constexpr bool in_oval(std::int32_t x, std::int32_t y, std::int32_t half_width, std::int32_t half_height) {
    return x * x * half_height * half_height + y * y * half_width * half_width <=
           half_width * half_width * half_height * half_height;
}

std::int32_t small_sprite(std::int32_t u, std::int32_t v) {
    // In half texels from the sprite's middle.
    const std::int32_t x = 2 * (u % sprite::kSmall) - 15, y = 2 * (v % sprite::kSmall) - 15;
    switch (u / sprite::kSmall * sprite::kSmall) {
        case sprite::kFootprint.u:
            return in_oval(x, y + 5, 8, 9) || in_oval(x, y - 10, 6, 5) ? 255 : 0;
        case sprite::kClawMark.u:
            return magnitude(y) < 14 && (magnitude(x) < 3 || (y < 6 && magnitude(2 * magnitude(x) + y - 8) < 6)) ? 255
                                                                                                                 : 0;
        case sprite::kTireMarks.u:
            return magnitude(magnitude(x) - 11) < 4 ? (v % 4 < 2 ? 255 : 180) : 0;
        case sprite::kSolid.u:
            return 255;
        default: {
            // A leaf, an eighth of a turn further in each picture.
            const gte::Vector at = turned({x, 0, y}, Angle(u / sprite::kSmall * 512));
            return in_oval(at.x, at.z, 14, 7) ? (at.z < 0 ? 255 : 170) : 0;
        }
    }
}

std::uint8_t sprite_texel(std::int32_t u, std::int32_t v) {
    const std::int32_t level = v < 2 * sprite::kLarge ? large_sprite(u, v) : small_sprite(u, v);
    return static_cast<std::uint8_t>(std::clamp<std::int32_t>(level >> 4, 0, kWhite));
}

}  // namespace

Sheet sprite_sheet() {
    return {4 * sprite::kLarge, 2 * sprite::kLarge + sprite::kSmall, sprite_texel, kSpritePalettes};
}

}  // namespace psx::world
