// The GP0 commands that work on VRAM itself. They ignore the drawing area and the drawing offset.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <psxworld/gpu/packets/fields.hpp>

namespace psx::gpu::packets {

/// The fastest way to clear. x is rounded down and the width up to multiples of 16, and mask bits are ignored.
struct Fill {
    CommandColor<0x02> color;
    Area area;
};
static_assert(sizeof(Fill) == 3 * 4);

struct Copy {
    std::uint32_t command = 0x80000000;
    Point from, to;
    Size size;
};
static_assert(sizeof(Copy) == 4 * 4);

/// The area's pixels must follow, row by row, two to a word.
struct UploadHeader {
    std::uint32_t command = 0xA0000000;
    Area area;
};
static_assert(sizeof(UploadHeader) == 3 * 4);

/// An upload that carries its pixels, for those few enough to go in an ordering table.
template <std::size_t Width, std::size_t Height>
struct Upload {
    std::uint32_t command = 0xA0000000;
    Point corner;
    Size size{Width, Height};
    std::array<std::uint16_t, (Width * Height + 1) / 2 * 2> pixels{};
};
static_assert(sizeof(Upload<1, 1>) == 4 * 4);

/// The area's pixels then come from GPUREAD.
struct ReadBack {
    std::uint32_t command = 0xC0000000;
    Area area;
};
static_assert(sizeof(ReadBack) == 3 * 4);

/// The GPU keeps the last palette and texels that it used. Send this after changing them in VRAM.
struct ClearCache {
    std::uint32_t command = 0x01000000;
};
static_assert(sizeof(ClearCache) == 4);

}  // namespace psx::gpu::packets
