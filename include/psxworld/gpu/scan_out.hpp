// The picture that the GPU sends to the screen, written into memory that you own.
//
//     std::array<std::uint32_t, 640 * 480> pixels;
//     scan_out(gpu, {std::as_writable_bytes(std::span(pixels)), 640, 480, 640 * 4, PixelFormat::kXrgb8888}, 2);
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <psxworld/gpu/gpu.hpp>

namespace psx::gpu {

/// The part of VRAM that is on the screen. It wraps round the edges of VRAM.
struct DisplayArea {
    int x = 0, y = 0;           ///< in 16-bit pixels of VRAM
    int width = 0, height = 0;  ///< in pixels of the screen, at most 1024 x 628; both fields if it is interlaced
    bool true_color = false;    ///< a pixel is three bytes: red, green, blue
    bool enabled = false;       ///< if not, the screen is black

    constexpr bool operator==(const DisplayArea&) const = default;
};

DisplayArea display_area(const DisplayRegisters& registers);
inline DisplayArea display_area(const Gpu& gpu) { return display_area(gpu.display_registers()); }

/// Named from the top bit down, of a 16- or 32-bit word in the machine's byte order. The X byte is written as FFh and
/// the top bit of RGB555 as 0. A channel is widened by repeating its top bits, so white stays white.
enum class PixelFormat : std::uint8_t { kRgb555, kRgb565, kXrgb8888, kXbgr8888 };

constexpr std::size_t bytes_per_pixel(PixelFormat format) { return format <= PixelFormat::kRgb565 ? 2 : 4; }

struct Framebuffer {
    std::span<std::byte> memory;  ///< needs no alignment
    int width = 0, height = 0;
    std::size_t pitch = 0;  ///< bytes from one row to the next; any number that holds a row
    PixelFormat format = PixelFormat::kXrgb8888;
};

/// As a scale: the largest at which the whole picture fits, and at least 1.
inline constexpr int kScaleToFit = 0;

/// Writes every pixel of `target` and nothing between its rows: the picture, `scale` times its size, in the middle, cut
/// if it is too large, and black around it. It does not allocate, and does not read `target`.
/// Returns false, having written nothing, if the scale or a size is negative or the rows do not fit pitch and memory.
bool scan_out(const Vram& vram, const DisplayArea& area, const Framebuffer& target, int scale = 1);

inline bool scan_out(const Gpu& gpu, const Framebuffer& target, int scale = 1) {
    return scan_out(gpu.vram(), display_area(gpu), target, scale);
}

}  // namespace psx::gpu
