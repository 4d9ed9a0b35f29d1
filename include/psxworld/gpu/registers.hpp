// What the setting commands set. Each register keeps the low bits of its command word, so that word can be rebuilt.
#pragma once

#include <array>
#include <cstdint>

#include <psxworld/gpu/packets/fields.hpp>
#include <psxworld/gpu/packets/ports.hpp>

namespace psx::gpu {

using packets::Blend;
using packets::TextureDepth;

/// The low 11 bits, signed: all that the GPU keeps of a coordinate.
constexpr int signed_11(std::uint32_t bits) { return static_cast<std::int32_t>(bits << 21) >> 21; }

/// GP0(E1h). A textured polygon's page word sets bits 0..8 and 11.
struct DrawMode {
    std::uint32_t bits = 0;

    constexpr int page_x() const { return static_cast<int>(bits & 15) * 64; }
    constexpr int page_y() const { return static_cast<int>(bits >> 4 & 1) * 256; }
    constexpr Blend blend() const { return static_cast<Blend>(bits >> 5 & 3); }
    /// The reserved fourth depth acts as 15 bits.
    constexpr TextureDepth depth() const {
        return (bits & 0x100) != 0 ? TextureDepth::k15Bit : static_cast<TextureDepth>(bits >> 7 & 1);
    }
    constexpr bool dither() const { return (bits & 0x200) != 0; }
    constexpr bool draw_to_display() const { return (bits & 0x400) != 0; }
    constexpr bool flip_x() const { return (bits & 0x1000) != 0; }
    constexpr bool flip_y() const { return (bits & 0x2000) != 0; }
    constexpr bool operator==(const DrawMode&) const = default;
};

/// GP0(E2h). The bits of u and v that are set in the mask are replaced by those of the offset.
struct TextureWindow {
    std::uint32_t bits = 0;

    constexpr int mask_u() const { return static_cast<int>(bits & 31) * 8; }
    constexpr int mask_v() const { return static_cast<int>(bits >> 5 & 31) * 8; }
    constexpr int offset_u() const { return static_cast<int>(bits >> 10 & 31) * 8; }
    constexpr int offset_v() const { return static_cast<int>(bits >> 15 & 31) * 8; }
    constexpr int u(int given) const { return (given & 255 & ~mask_u()) | (offset_u() & mask_u()); }
    constexpr int v(int given) const { return (given & 255 & ~mask_v()) | (offset_v() & mask_v()); }
    constexpr bool operator==(const TextureWindow&) const = default;
};

/// GP0(E3h) and (E4h). Both corners are inside the drawing area.
struct AreaCorner {
    std::uint32_t bits = 0;

    constexpr int x() const { return static_cast<int>(bits & 1023); }
    /// Up to 1023, although VRAM has 512 rows: what is drawn at row 512 + n lands in row n.
    constexpr int y() const { return static_cast<int>(bits >> 10 & 1023); }
    constexpr bool operator==(const AreaCorner&) const = default;
};

/// GP0(E5h).
struct DrawOffset {
    std::uint32_t bits = 0;

    constexpr int x() const { return signed_11(bits); }
    constexpr int y() const { return signed_11(bits >> 11); }
    constexpr bool operator==(const DrawOffset&) const = default;
};

/// GP0(E6h).
struct MaskSetting {
    std::uint32_t bits = 0;

    constexpr bool set() const { return (bits & 1) != 0; }
    constexpr bool check() const { return (bits & 2) != 0; }
    constexpr bool operator==(const MaskSetting&) const = default;
};

struct DrawRegisters {
    DrawMode mode;
    TextureWindow window;
    AreaCorner top_left;
    AreaCorner bottom_right;
    DrawOffset offset;
    MaskSetting mask;

    /// The GP0 words that set all this.
    constexpr std::array<std::uint32_t, 6> words() const {
        return {0xE1000000 | mode.bits,         0xE2000000 | window.bits, 0xE3000000 | top_left.bits,
                0xE4000000 | bottom_right.bits, 0xE5000000 | offset.bits, 0xE6000000 | mask.bits};
    }
    constexpr bool operator==(const DrawRegisters&) const = default;
};

/// GP1(08h).
struct DisplayMode {
    std::uint32_t bits = 0;

    /// 10, 8, 7, 5 or 4, for the modes that are 256, 320, 368, 512 and 640 wide.
    constexpr int clocks_per_pixel() const {
        return has(packets::display_mode::kWidth368) ? 7
                                                     : std::array{10, 8, 5, 4}[bits & packets::display_mode::kWidth];
    }
    constexpr bool pal() const { return has(packets::display_mode::kPal); }
    constexpr bool true_color() const { return has(packets::display_mode::kTrueColor); }
    constexpr bool interlaced() const { return has(packets::display_mode::kInterlace); }
    /// The two fields show alternate rows of VRAM.
    constexpr bool double_height() const { return interlaced() && has(packets::display_mode::kHeight480); }
    constexpr bool has(std::uint32_t bit) const { return (bits & bit) != 0; }
    constexpr bool operator==(const DisplayMode&) const = default;
};

/// The defaults are those after GP1(00h).
struct DisplayRegisters {
    bool enabled = false;                                  ///< GP1(03h)
    std::uint32_t dma_direction = 0;                       ///< GP1(04h)
    std::uint32_t start = 0;                               ///< GP1(05h)
    std::uint32_t horizontal_range = 0xC00 << 12 | 0x200;  ///< GP1(06h)
    std::uint32_t vertical_range = 0x100 << 10 | 0x10;     ///< GP1(07h)
    DisplayMode mode;                                      ///< GP1(08h)
    bool allow_mode_bit_11 = false;                        ///< GP1(09h)

    constexpr int start_x() const { return static_cast<int>(start & 1023); }
    constexpr int start_y() const { return static_cast<int>(start >> 10 & 511); }

    /// The GP1 words that set all this.
    constexpr std::array<std::uint32_t, 7> words() const {
        using packets::Gp1, packets::gp1_word;
        return {gp1_word(Gp1::kDisplayEnable, enabled ? 0 : 1),
                gp1_word(Gp1::kDmaDirection, dma_direction),
                gp1_word(Gp1::kDisplayStart, start),
                gp1_word(Gp1::kHorizontalRange, horizontal_range),
                gp1_word(Gp1::kVerticalRange, vertical_range),
                gp1_word(Gp1::kDisplayMode, mode.bits),
                gp1_word(Gp1::kVramSize, allow_mode_bit_11 ? 1 : 0)};
    }
    constexpr bool operator==(const DisplayRegisters&) const = default;
};

}  // namespace psx::gpu
