// The rules that every part which writes to VRAM shares.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <psxworld/gpu/state.hpp>

namespace psx::gpu::detail {

/// Opcode::length() of the command that this word begins, from a table.
inline std::size_t length_of(std::uint32_t first_word) {
    static constexpr auto kLengths = [] {
        std::array<std::uint8_t, 256> lengths{};
        for (std::uint32_t code = 0; code < lengths.size(); ++code) {
            lengths[code] = static_cast<std::uint8_t>(Opcode::of(code << 24).length());
        }
        return lengths;
    }();
    return kLengths[first_word >> 24];
}

inline constexpr std::array<std::array<int, 4>, 4> kDither{
    {{-4, 0, -3, 1}, {2, -2, 3, -1}, {-3, 1, -4, 0}, {3, -1, 2, -2}}};

/// A triangle or a line that spans this much or more is dropped whole.
inline constexpr int kTooWide = 1024;
inline constexpr int kTooTall = 512;

/// Colors and texel coordinates are interpolated with this many fraction bits.
inline constexpr int kFractionBits = 12;

/// A copy goes from the top row down, and reads this many pixels of a row before it writes them.
inline constexpr int kCopyBurst = 128;

inline constexpr int kNoRowsSkipped = -1;

/// With 480 interlaced lines, drawing spares the field on the screen unless the draw mode allows it. Returns `y & 1` of
/// the rows that are spared, or kNoRowsSkipped.
inline int skipped_rows(const State& state) {
    if (!state.display.mode.double_height() || state.draw.mode.draw_to_display()) {
        return kNoRowsSkipped;
    }
    return (state.display.start_y() + (state.odd_field ? 1 : 0)) & 1;
}

/// Positions stay 11 bits wide after the offset is added, so a triangle that starts below -1024 comes round from the
/// other side. Returns what to add to its coordinates.
constexpr int wrap_shift(int lowest) { return lowest < -1024 ? 2048 : 0; }

/// A textured polygon's page word replaces these bits of the draw mode.
inline DrawMode with_page(const State& state, std::uint32_t page) {
    return {(state.draw.mode.bits & ~0x9FFU) | (page & (state.display.allow_mode_bit_11 ? 0x9FF : 0x1FF))};
}

constexpr int palette_size(TextureDepth depth) {
    return depth == TextureDepth::k4Bit ? 16 : depth == TextureDepth::k8Bit ? 256 : 0;
}

/// Fills the palette cache. A palette wraps at the right edge of VRAM.
inline void copy_palette(State& state, PaletteAddress address, int count) {
    const auto row = state.vram.row(address.y());
    const int before_edge = std::min(count, kVramWidth - address.x());
    std::copy_n(row.begin() + address.x(), before_edge, state.palette.colors.begin());
    std::copy_n(row.begin(), count - before_edge, state.palette.colors.begin() + before_edge);
    state.palette.address = address;
    state.palette.count = count;
}

}  // namespace psx::gpu::detail
