// The settings that queued work is drawn with, and the tests that say when a primitive may read what it draws.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include <psxworld/gpu/detail/rules.hpp>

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
    /// The area's footprint: its rows, and a bit for each 16 columns that it touches.
    int first_row = 0, end_row = 0;
    std::uint64_t columns = 0;

    static Canvas of(const State& state) {
        const DrawRegisters& draw = state.draw;
        const Box area{draw.top_left.x(), draw.top_left.y(), draw.bottom_right.x() + 1, draw.bottom_right.y() + 1};
        const std::uint64_t columns =
            ~std::uint64_t{0} << area.left / 16 & ~std::uint64_t{0} >> (63 - (area.right - 1) / 16);
        return {area,
                draw.offset,
                draw.window,
                draw.mask,
                skipped_rows(state),
                area.footprint().top,
                area.footprint().bottom,
                columns};
    }

    std::uint16_t set_bit() const { return mask.set() ? kMaskBit : 0; }
    std::uint16_t check_bit() const { return mask.check() ? kMaskBit : 0; }

    /// Whether drawing could change any of these pixels. It is quick, has no branch, and errs toward yes.
    /// `x` and `width` are multiples of 16.
    bool may_touch(int x, int y, int width, int height) const {
        const std::uint64_t wanted = std::rotl((std::uint64_t{1} << (width >> 4)) - 1, x >> 4);
        return (((y - end_row) & (first_row - y - height)) >> 31 & (columns & wanted)) != 0;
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

/// The palette cache, without the copying. While a palette lies where drawing cannot change it, its colours are read
/// from VRAM; they are copied to the cache only when something else is about to write there, or to look.
class PaletteView {
public:
    explicit PaletteView(State& state) : state_(state), colors_(state.palette.colors.data()) {}

    const std::uint16_t* colors() const { return colors_; }

    /// Returns false, having done nothing, if the palette must be copied: finish queued work, then call load().
    bool try_select(const Canvas& canvas, PaletteAddress address, int count) {
        PaletteCache& cache = state_.palette;
        // Palettes change at random from one primitive to the next, so this is done with masks rather than branches.
        const int change = -(static_cast<int>(count > cache.count) |
                             (static_cast<int>(count > 0) & static_cast<int>(address != cache.address)));
        const int unsafe = static_cast<int>(canvas.may_touch(address.x(), address.y(), count, 1)) |
                           static_cast<int>(address.x() + count > kVramWidth);
        if ((change & unsafe) != 0) {
            return false;
        }
        const std::array<const std::uint16_t*, 2> choices{colors_, &state_.vram.at(address.x(), address.y())};
        colors_ = choices[change & 1];
        cache.count ^= (cache.count ^ count) & change;
        cache.address.bits =
            static_cast<std::uint16_t>(cache.address.bits ^ ((cache.address.bits ^ address.bits) & change));
        return true;
    }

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
    State& state_;
    const std::uint16_t* colors_;
};

}  // namespace psx::gpu::detail
