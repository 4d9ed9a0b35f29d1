// The parts that GP0 commands are made of, each in its wire layout.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

namespace psx::gpu::packets {

static_assert(std::endian::native == std::endian::little, "a packet's bytes are its words, as on the console");

/// A vertex or a place in VRAM. The GPU uses 11 bits of a vertex's coordinates.
struct alignas(4) Point {
    std::int16_t x = 0, y = 0;

    constexpr Point() = default;
    constexpr Point(std::int32_t column, std::int32_t row)
        : x(static_cast<std::int16_t>(column)), y(static_cast<std::int16_t>(row)) {}
    constexpr bool operator==(const Point&) const = default;
};

struct alignas(4) Size {
    std::uint16_t width = 0, height = 0;

    constexpr Size() = default;
    constexpr Size(std::int32_t columns, std::int32_t rows)
        : width(static_cast<std::uint16_t>(columns)), height(static_cast<std::uint16_t>(rows)) {}
    constexpr bool operator==(const Size&) const = default;
};

/// A rectangle of VRAM, in 16-bit pixels.
struct Area {
    Point corner;
    Size size;
    constexpr bool operator==(const Area&) const = default;
};

/// A texel within a texture page.
struct alignas(2) Uv {
    std::uint8_t u = 0, v = 0;

    constexpr Uv() = default;
    constexpr Uv(std::int32_t column, std::int32_t row)
        : u(static_cast<std::uint8_t>(column)), v(static_cast<std::uint8_t>(row)) {}
    constexpr bool operator==(const Uv&) const = default;
};

/// Eight bits a channel. On a textured primitive it multiplies the texels, and 128 leaves a channel as it is.
struct alignas(4) Color {
    std::uint8_t r = 0, g = 0, b = 0;
    std::uint8_t ignored = 0;

    constexpr Color() = default;
    constexpr Color(std::int32_t red, std::int32_t green, std::int32_t blue)
        : r(static_cast<std::uint8_t>(red)), g(static_cast<std::uint8_t>(green)), b(static_cast<std::uint8_t>(blue)) {}
    constexpr bool operator==(const Color& other) const { return r == other.r && g == other.g && b == other.b; }
};

inline constexpr Color kNeutral{128, 128, 128};

/// The two low bits of a drawing command. A raw texture is not multiplied by the color.
enum class Style : std::uint8_t { kOpaque = 0, kRaw = 1, kSemiTransparent = 2, kRawSemiTransparent = 3 };

/// A primitive's first word: its first color, and the command byte. Assigning a Color keeps the command and its style.
template <std::uint8_t Code>
struct alignas(4) CommandColor {
    std::uint8_t r = kNeutral.r, g = kNeutral.g, b = kNeutral.b;
    std::uint8_t code = Code;

    constexpr CommandColor() = default;
    constexpr CommandColor(Color color, Style style = Style::kOpaque)
        : r(color.r), g(color.g), b(color.b), code(Code | static_cast<std::uint8_t>(style)) {}
    constexpr CommandColor(std::int32_t red, std::int32_t green, std::int32_t blue, Style style = Style::kOpaque)
        : CommandColor(Color(red, green, blue), style) {}

    // A template, so that `= {r, g, b}` is not ambiguous: a braced list makes a whole new word.
    template <class C>
    requires std::is_same_v<C, Color>
    constexpr CommandColor& operator=(const C& color) {
        r = color.r;
        g = color.g;
        b = color.b;
        return *this;
    }

    constexpr void set_style(Style style) { code = Code | static_cast<std::uint8_t>(style); }
};

enum class TextureDepth : std::uint8_t { k4Bit, k8Bit, k15Bit };

/// How a semi-transparent pixel joins what is behind it.
enum class Blend : std::uint8_t { kAverage, kAdd, kSubtract, kAddQuarter };

/// A tpage word: where a texture starts, its depth and the blend mode.
struct TexturePage {
    std::uint16_t bits = 0;

    /// The page that holds this place in VRAM. Pages start every 64 pixels across and 256 down.
    static constexpr TexturePage at(Point place, TextureDepth depth, Blend blend = Blend::kAverage) {
        return TexturePage{
            static_cast<std::uint16_t>((place.x >> 6 & 15) | (place.y >> 8 & 1) << 4 | static_cast<int>(depth) << 7)}
            .with(blend);
    }

    constexpr TexturePage with(Blend blend) const {
        return {static_cast<std::uint16_t>((bits & ~0x60) | static_cast<int>(blend) << 5)};
    }
    constexpr bool operator==(const TexturePage&) const = default;
};

/// A CLUT word: where a palette starts.
struct Clut {
    std::uint16_t bits = 0;

    /// x is rounded down to a multiple of 16.
    static constexpr Clut at(Point place) {
        return {static_cast<std::uint16_t>((place.x >> 4 & 63) | (place.y & 511) << 6)};
    }
    constexpr bool operator==(const Clut&) const = default;
};

}  // namespace psx::gpu::packets
