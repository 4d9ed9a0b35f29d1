// A picture in memory: VRAM halfwords with their mask bit, or 8-bit color.
//
//     Picture frame = Picture::from_halfwords(framebuffer, 320, 240);
//     write_png("frame.png", frame);
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace psx::golden {

struct Rgba {
    std::uint8_t r = 0, g = 0, b = 0, a = 255;

    constexpr std::uint32_t word() const { return r | g << 8 | b << 16 | std::uint32_t{a} << 24; }
    constexpr bool operator==(const Rgba&) const = default;
};

enum class PixelFormat : std::uint8_t {
    kHalfword,  ///< as in VRAM: 5 bits each of red, green and blue from bit 0, then the mask bit
    kRgba,      ///< Rgba::word()
};

struct Picture {
    int width = 0, height = 0;
    PixelFormat format = PixelFormat::kHalfword;
    /// Row by row from the top left, with no padding.
    std::vector<std::uint32_t> pixels;

    /// Rows start `pitch` halfwords apart; 0 means `width`. Throws std::invalid_argument if there are too few.
    static Picture from_halfwords(std::span<const std::uint16_t> halfwords, int width, int height, int pitch = 0);
    /// Four bytes a pixel: red, green, blue, alpha. Throws std::invalid_argument if their number is wrong.
    static Picture from_rgba(std::span<const std::uint8_t> bytes, int width, int height);
    static Picture filled(int width, int height, Rgba color = {});

    std::uint32_t at(int x, int y) const { return pixels[index(x, y)]; }
    std::uint32_t& at(int x, int y) { return pixels[index(x, y)]; }
    /// A halfword's channels are shifted left by 3, so its white is 248.
    Rgba color(int x, int y) const;

    /// Of the size, the format and every bit of every pixel. The same on all machines and in all versions.
    std::uint64_t hash() const;

    bool operator==(const Picture&) const = default;

private:
    std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * width + x; }
};

}  // namespace psx::golden
