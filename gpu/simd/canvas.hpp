// The settings that queued work is drawn with, and the tests that say when a primitive may read what it draws.
#pragma once

#include <algorithm>
#include <cstdint>

#include "gpu/detail/rules.hpp"

namespace psx::gpu::detail {

/// `right` and `bottom` are just outside.
struct Box {
    int left = 0, top = 0, right = 0, bottom = 0;

    constexpr bool empty() const { return left >= right || top >= bottom; }
    constexpr Box within(const Box& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
    /// The pixels of VRAM that drawing here can change.
    constexpr Box footprint() const { return bottom > kVramHeight ? Box{left, 0, right, kVramHeight} : *this; }
    /// `source` may run off the right edge of VRAM, and then goes on at the left.
    constexpr bool meets(const Box& source) const {
        const Box wrapped{source.left - kVramWidth, source.top, source.right - kVramWidth, source.bottom};
        return !within(source).empty() || !within(wrapped).empty();
    }
    constexpr bool operator==(const Box&) const = default;
};

/// A texel's column is its u shifted right by this.
constexpr int texel_shift(TextureDepth depth) { return 2 - static_cast<int>(depth); }

/// The settings other than the draw mode, which each primitive carries with it. Work is finished before they change.
struct Canvas {
    Box area;
    DrawOffset offset;
    TextureWindow window;
    MaskSetting mask;
    int skipped = kNoRowsSkipped;
    Box footprint;  ///< the area's

    static Canvas of(const State& state) {
        const DrawRegisters& draw = state.draw;
        const Box area{draw.top_left.x(), draw.top_left.y(), draw.bottom_right.x() + 1, draw.bottom_right.y() + 1};
        return {area, draw.offset, draw.window, draw.mask, skipped_rows(state), area.footprint()};
    }

    std::uint16_t set_bit() const { return mask.set() ? kMaskBit : 0; }
    std::uint16_t check_bit() const { return mask.check() ? kMaskBit : 0; }

    /// Whether drawing could change any of these pixels. It errs toward yes.
    bool may_touch(int x, int y, int width, int height) const {
        return ((x < footprint.right && x + width > footprint.left) || x + width > kVramWidth) &&
               y < footprint.bottom && y + height > footprint.top;
    }
    bool may_touch_page(DrawMode mode) const {
        return may_touch(mode.page_x(), mode.page_y(), 256 >> texel_shift(mode.depth()), 256);
    }

    /// The VRAM that holds a range of texel coordinates, once it has been through the window. The range may leave
    /// 0..255.
    Box source_of(DrawMode mode, Box texels) const {
        if (window.mask_u() != 0 || texels.left < 0 || texels.right > 256) {
            texels.left = window.u(0);
            texels.right = window.u(255) + 1;
        }
        if (window.mask_v() != 0 || texels.top < 0 || texels.bottom > 256) {
            texels.top = window.v(0);
            texels.bottom = window.v(255) + 1;
        }
        const int shift = texel_shift(mode.depth());
        return {mode.page_x() + (texels.left >> shift), mode.page_y() + texels.top,
                mode.page_x() + ((texels.right - 1) >> shift) + 1, mode.page_y() + texels.bottom};
    }

    bool operator==(const Canvas&) const = default;
};

/// A texel coordinate along a row, with kFractionBits.
struct Stepper {
    std::uint32_t value = 0, step = 0;

    constexpr int at(int steps) const { return static_cast<int>((value + step * steps) >> kFractionBits & 255); }
};

/// For a primitive that samples its own target. Of the pixels of row `y` from `left`, returns the first that reads one
/// drawn since `left`, or `right`. Those before it can all be read before any is written.
inline int end_of_safe_run(const Canvas& canvas, DrawMode mode, int y, int left, int right, Stepper u, Stepper v) {
    const int own_v = (y & (kVramHeight - 1)) - mode.page_y();
    const int shift = texel_shift(mode.depth());
    if (v.step == 0 && canvas.window.v(v.at(0)) != own_v) {
        return right;
    }
    for (int x = left + 1; x < right; ++x) {
        if (canvas.window.v(v.at(x - left)) == own_v) {
            const int column = (mode.page_x() + (canvas.window.u(u.at(x - left)) >> shift)) & (kVramWidth - 1);
            if (column >= left && column < x) {
                return x;
            }
        }
    }
    return right;
}

/// The palette cache, without the copying. While a palette lies where drawing cannot change it, its colors are read
/// from VRAM; they are copied to the cache only when something else is about to write there, or to look.
class PaletteView {
public:
    explicit PaletteView(State& state) : state_(state), colors_(state.palette.colors.data()) {}

    const std::uint16_t* colors() const { return colors_; }

    /// Returns false, having done nothing, if the palette must be copied: finish queued work, then call load().
    bool try_select(const Canvas& canvas, PaletteAddress address, int count) {
        if (count == 0 || state_.palette.holds(address, count)) {
            return true;
        }
        if (!safe_in_vram(canvas, address, count)) {
            return false;
        }
        colors_ = &state_.vram.at(address.x(), address.y());
        state_.palette.address = address;
        state_.palette.count = count;
        return true;
    }

    /// Returns true if the cache makes no difference for now: it is empty, or the same as VRAM that drawing leaves
    /// alone.
    bool try_to_follow_vram(const Canvas& canvas) {
        const PaletteCache& cache = state_.palette;
        if (cache.count == 0 || colors_ != cache.colors.data()) {
            return true;
        }
        const std::uint16_t* in_vram = &state_.vram.at(cache.address.x(), cache.address.y());
        if (!safe_in_vram(canvas, cache.address, cache.count) || !std::equal(in_vram, in_vram + cache.count, colors_)) {
            return false;
        }
        colors_ = in_vram;
        return true;
    }

    void forget() { state_.palette.count = 0; }

    void load(PaletteAddress address, int count) {
        copy_palette(state_, address, count);
        colors_ = state_.palette.colors.data();
    }

    void settle() {
        if (colors_ != state_.palette.colors.data()) {
            load(state_.palette.address, state_.palette.count);
        }
    }

private:
    static bool safe_in_vram(const Canvas& canvas, PaletteAddress address, int count) {
        return address.x() + count <= kVramWidth && !canvas.may_touch(address.x(), address.y(), count, 1);
    }

    State& state_;
    const std::uint16_t* colors_;
};

}  // namespace psx::gpu::detail
