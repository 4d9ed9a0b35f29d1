// The GP0 commands that change how later primitives are drawn.
#pragma once

#include <cstdint>

#include <psxworld/gpu/packets/fields.hpp>

namespace psx::gpu::packets {

struct DrawOptions {
    bool dither = true;
    /// Matters only to interlaced pictures, where the field being shown is otherwise skipped.
    bool draw_to_display = false;
    /// For sprites only.
    bool flip_x = false, flip_y = false;
};

/// The texture page of sprites, the blend mode of everything untextured, and dithering.
struct DrawMode {
    std::uint32_t word;

    constexpr explicit DrawMode(TexturePage page = {}, DrawOptions options = {})
        : word(0xE1000000 | (page.bits & 0x1FFU) | (options.dither ? 1U << 9 : 0) |
               (options.draw_to_display ? 1U << 10 : 0) | (options.flip_x ? 1U << 12 : 0) |
               (options.flip_y ? 1U << 13 : 0)) {}
    constexpr explicit DrawMode(Blend blend, DrawOptions options = {}) : DrawMode(TexturePage{}.with(blend), options) {}
};
static_assert(sizeof(DrawMode) == 4);

/// Repeats one part of the texture page over all of it. The default is the whole page.
struct TextureWindow {
    std::uint32_t word = 0xE2000000;

    constexpr TextureWindow() = default;
    /// The sides are powers of two from 8 to 256, and the corner is a multiple of them.
    constexpr TextureWindow(Uv corner, Size size)
        : word(0xE2000000 | static_cast<std::uint32_t>((-size.width >> 3 & 31) | (-size.height >> 3 & 31) << 5 |
                                                       (corner.u >> 3) << 10 | (corner.v >> 3) << 15)) {}
};
static_assert(sizeof(TextureWindow) == 4);

/// The part of VRAM that primitives are clipped to. It must not be empty.
struct DrawArea {
    std::uint32_t top_left, bottom_right;

    constexpr explicit DrawArea(Area area = {{0, 0}, {1024, 512}})
        : top_left(0xE3000000 | pack(area.corner.x, area.corner.y)),
          bottom_right(0xE4000000 | pack(area.corner.x + area.size.width - 1, area.corner.y + area.size.height - 1)) {}

private:
    static constexpr std::uint32_t pack(std::int32_t x, std::int32_t y) { return (x & 1023) | (y & 511) << 10; }
};
static_assert(sizeof(DrawArea) == 2 * 4);

/// What is added to every vertex.
struct DrawOffset {
    std::uint32_t word;

    constexpr explicit DrawOffset(Point offset = {})
        : word(0xE5000000 | static_cast<std::uint32_t>((offset.x & 2047) | (offset.y & 2047) << 11)) {}
};
static_assert(sizeof(DrawOffset) == 4);

/// Bit 15 of VRAM: whether drawing sets it, and whether a pixel that has it is left alone.
struct MaskSetting {
    std::uint32_t word = 0xE6000000;

    constexpr MaskSetting() = default;
    constexpr MaskSetting(bool set, bool test) : word(0xE6000000 | (set ? 1U : 0) | (test ? 2U : 0)) {}
};
static_assert(sizeof(MaskSetting) == 4);

}  // namespace psx::gpu::packets
