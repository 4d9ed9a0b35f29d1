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
inline constexpr std::int64_t kOne = 1 << kFractionBits;

/// A copy goes from the top row down, and reads this many pixels of a row before it writes them.
inline constexpr int kCopyBurst = 128;

/// A rectangle of pixels. `right` and `bottom` are just outside it.
struct Box {
    int left = 0, top = 0, right = 0, bottom = 0;

    constexpr int width() const { return right - left; }
    constexpr int height() const { return bottom - top; }
    constexpr bool empty() const { return left >= right || top >= bottom; }
    constexpr bool contains(int x, int y) const { return x >= left && x < right && y >= top && y < bottom; }
    /// Whether `other` has pixels, and all of them are inside.
    constexpr bool holds(const Box& other) const {
        return ((other.left - left) | (other.top - top) | (right - other.right) | (bottom - other.bottom) |
                (other.width() - 1) | (other.height() - 1)) >= 0;
    }
    constexpr Box within(const Box& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
    /// The smallest box round both.
    constexpr Box joined(const Box& other) const {
        if (empty() || other.empty()) {
            return empty() ? other : *this;
        }
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
    /// A box round the pixels of VRAM that drawing here changes, given that rows from 512 on wrap to the top.
    constexpr Box in_vram() const {
        return bottom > kVramHeight && !empty() ? Box{left, 0, right, kVramHeight} : *this;
    }
    /// Whether the two overlap. `source` may run off the right edge of VRAM, and then goes on at the left.
    constexpr bool meets(const Box& source) const {
        const Box wrapped{source.left - kVramWidth, source.top, source.right - kVramWidth, source.bottom};
        return !within(source).empty() || !within(wrapped).empty();
    }
    constexpr bool operator==(const Box&) const = default;
};

constexpr Box drawing_area(const DrawRegisters& draw) {
    return {draw.top_left.x(), draw.top_left.y(), draw.bottom_right.x() + 1, draw.bottom_right.y() + 1};
}

inline constexpr int kNoRowsSkipped = -1;

/// With 480 interlaced lines, drawing spares the field on the screen unless the draw mode allows it. Returns `y & 1` of
/// the rows that are spared, or kNoRowsSkipped.
inline int skipped_rows(const State& state) {
    if (!state.display.mode.double_height() || state.draw.mode.draw_to_display()) {
        return kNoRowsSkipped;
    }
    return (state.display.start_y() + (state.odd_field ? 1 : 0)) & 1;
}

/// All that decides how a primitive is drawn, besides its own words and the caches.
struct DrawSettings {
    DrawRegisters draw;
    int skipped = kNoRowsSkipped;

    static DrawSettings of(const State& state) { return {state.draw, skipped_rows(state)}; }
    constexpr bool skips(int y) const { return (y & 1) == skipped; }
    bool operator==(const DrawSettings&) const = default;
};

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

/// Copies colors `first` up to `end` of a palette to the palette cache. A palette wraps at the right edge of VRAM.
inline void copy_colors(State& state, PaletteAddress address, int first, int end) {
    const auto row = state.vram.row(address.y());
    const int x = (address.x() + first) & (kVramWidth - 1);
    const int before_edge = std::min(end - first, kVramWidth - x);
    const auto rest = std::copy_n(row.begin() + x, before_edge, state.palette.colors.begin() + first);
    std::copy_n(row.begin(), end - first - before_edge, rest);
}

/// A halfword of VRAM holds `1 << texel_shift()` texels.
constexpr int texel_shift(TextureDepth depth) { return 2 - static_cast<int>(depth); }

/// Where in VRAM the texels of a texture page lie, as seen through the texture window. u and v are in 0..255.
class TexturePlacement {
public:
    constexpr TexturePlacement(DrawMode mode, TextureWindow window)
        : shift_(texel_shift(mode.depth())),
          keep_u_(~window.mask_u()),
          keep_v_(~window.mask_v()),
          first_u_((mode.page_x() << shift_) + window.u(0)),
          first_y_(mode.page_y() + window.v(0)) {}

    constexpr int x_of(int u) const { return (first_u_ + (u & keep_u_)) >> shift_ & (kVramWidth - 1); }
    constexpr int y_of(int v) const { return first_y_ + (v & keep_v_); }

    /// The texel's own bits, from the halfword that holds it.
    constexpr std::uint16_t value_in(std::uint16_t halfword, int u) const {
        const int bits = 16 >> shift_;
        return static_cast<std::uint16_t>(halfword >> (u * bits & 15) & ((1 << bits) - 1));
    }

private:
    int shift_, keep_u_, keep_v_, first_u_, first_y_;
};

/// Bits of the draw mode: the page and bit 11; and the depth.
inline constexpr std::uint32_t kCachedPageBits = 0x81F, kDepthBits = 0x180;

/// The texture cache is emptied when the page or bit 11 changes, or the depth changes to or from 4 bits.
constexpr bool keeps_texture_cache(DrawMode before, DrawMode after) {
    return ((before.bits ^ after.bits) & kCachedPageBits) == 0 &&
           ((before.bits & kDepthBits) == 0) == ((after.bits & kDepthBits) == 0);
}

inline TextureCache::Entry read_cache_line(const Vram& vram, std::uint32_t tag) {
    TextureCache::Entry entry{tag};
    std::copy_n(vram.row(entry.y()).begin() + entry.x(), TextureCache::kLineWidth, entry.halfwords.begin());
    return entry;
}

}  // namespace psx::gpu::detail
