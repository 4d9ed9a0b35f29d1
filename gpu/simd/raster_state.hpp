// The settings that queued work is drawn with, and the tests that say when drawing may change a texture or a palette.
#pragma once

#include <cstdint>

#include "gpu/detail/rules.hpp"

namespace psx::gpu::detail {

/// All settings but the draw mode, which each primitive carries with it. Queued work is drawn before they change.
struct RasterState {
    Box area;
    DrawOffset offset;
    TextureWindow window;
    MaskSetting mask;
    int skipped = kNoRowsSkipped;
    Box writable;  ///< the pixels of VRAM that drawing inside `area` can change

    static RasterState of(const State& state) {
        const DrawRegisters& draw = state.draw;
        const Box area = drawing_area(draw);
        return {area, draw.offset, draw.window, draw.mask, skipped_rows(state), area.in_vram()};
    }

    std::uint16_t set_bit() const { return mask.set() ? kMaskBit : 0; }
    std::uint16_t check_bit() const { return mask.check() ? kMaskBit : 0; }

    /// The first row from `y` on that is drawn. The next is `1 << row_shift()` below it.
    int first_drawn(int y) const { return y + ((y & 1) == skipped ? 1 : 0); }
    int row_shift() const { return skipped == kNoRowsSkipped ? 0 : 1; }

    /// Whether drawing could change any of these pixels. It may say yes when the true answer is no.
    bool may_touch(int x, int y, int width, int height) const {
        return y < writable.bottom && y + height > writable.top &&
               ((x < writable.right && x + width > writable.left) || x + width > kVramWidth);
    }
    bool may_touch_page(DrawMode mode) const {
        return may_touch(mode.page_x(), mode.page_y(), 256 >> texel_shift(mode.depth()), 256);
    }

    bool operator==(const RasterState&) const = default;
};

}  // namespace psx::gpu::detail
