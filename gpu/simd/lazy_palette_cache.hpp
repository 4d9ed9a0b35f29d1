// The palette cache, without the copying. While a palette lies where drawing cannot change it, its colors are read from
// VRAM. They are copied to the cache only when something else is about to write there, or to look at the cache.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "gpu/simd/raster_state.hpp"

namespace psx::gpu::detail {

/// The state's two palette addresses are always right. The colors of either half may be "deferred": not yet copied.
class LazyPaletteCache {
public:
    explicit LazyPaletteCache(State& state) : state_(state), colors_(state.palette.colors.data()) {}

    /// The palette that was last selected or loaded.
    const std::uint16_t* colors() const { return colors_; }

    /// Returns false if colors must be copied for this palette: draw the queued work, and then call load().
    bool try_select(const RasterState& raster, PaletteAddress address, int count) {
        if (const int missing = state_.palette.colors_to_load(address, count); missing > 0) {
            if (!safe_in_vram(raster, address, missing)) {
                return false;
            }
            defer(address, missing);
        }
        colors_ = low_deferred_ ? &state_.vram.at(address.x(), address.y()) : state_.palette.colors.data();
        return count < 256 || low_deferred_ == high_deferred_;
    }

    void load(PaletteAddress address, int count) {
        if (const int missing = state_.palette.colors_to_load(address, count); missing > 0) {
            defer(address, missing);
        }
        settle();
        colors_ = state_.palette.colors.data();
    }

    /// Notes that the first `count` colors, 16 or 256, are the ones that VRAM has at this address now.
    void defer(PaletteAddress address, int count) {
        state_.palette.note_load(address, count);
        low_deferred_ = true;
        high_deferred_ = high_deferred_ || count == 256;
    }

    /// Whether colors 0 to 15 are unused, or the same as VRAM that drawing leaves alone.
    bool low_follows_vram(const RasterState& raster) {
        if (!low_deferred_ && state_.palette.count > 0) {
            low_deferred_ = same_as_vram(raster, state_.palette.address, 0, 16);
            return low_deferred_;
        }
        return true;
    }

    /// The address of colors 16 to 255, if they may differ from what VRAM has there.
    std::optional<PaletteAddress> stale_high_address(const RasterState& raster) {
        const std::optional<PaletteAddress> address = state_.palette.high_address();
        if (!high_deferred_ && address) {
            high_deferred_ = same_as_vram(raster, *address, 16, 256);
        }
        return high_deferred_ ? std::nullopt : address;
    }

    /// Copies the deferred colors.
    void settle() {
        if (low_deferred_ || high_deferred_) [[unlikely]] {
            copy_deferred();
        }
    }

private:
    [[gnu::noinline]] void copy_deferred() {
        if (low_deferred_) {
            copy_colors(state_, state_.palette.address, 0, 16);
        }
        if (const std::optional<PaletteAddress> address = state_.palette.high_address(); address && high_deferred_) {
            copy_colors(state_, *address, 16, 256);
        }
        low_deferred_ = high_deferred_ = false;
    }

    static bool safe_in_vram(const RasterState& raster, PaletteAddress address, int count) {
        return address.x() + count <= kVramWidth && !raster.may_touch(address.x(), address.y(), count, 1);
    }

    bool same_as_vram(const RasterState& raster, PaletteAddress address, int first, int end) const {
        const std::uint16_t* in_vram = &state_.vram.at(address.x(), address.y());
        return safe_in_vram(raster, address, end) &&
               std::equal(in_vram + first, in_vram + end, state_.palette.colors.begin() + first);
    }

    State& state_;
    const std::uint16_t* colors_;
    bool low_deferred_ = false, high_deferred_ = false;
};

}  // namespace psx::gpu::detail
