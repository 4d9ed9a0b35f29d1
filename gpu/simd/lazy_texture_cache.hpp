// The texture cache, without looking anything up. Reading VRAM directly gives the same texels as the cache until
// something writes to a line that has been read since the cache was last emptied. So the fast path only logs its
// textured primitives, and the log is usually thrown away unread. When a write does come near what was read, or someone
// looks at the state, the log is turned into the cache's entries. Textured primitives are then drawn pixel by pixel
// through the cache, for as long as any entry differs from VRAM.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "gpu/detail/shapes.hpp"
#include "gpu/simd/raster_state.hpp"

namespace psx::gpu::detail {

/// A textured triangle or rectangle, with all that decides which texels it reads.
struct LoggedPrimitive {
    DrawSettings settings;
    bool is_rectangle;
    /// A rectangle's command; or a triangle's three position words and then its three texel words.
    std::array<std::uint32_t, 6> words;

    /// A rectangle of VRAM round the cache lines that it may read. It can run past the right edge of VRAM.
    Box source() const;
};

class LazyTextureCache {
public:
    explicit LazyTextureCache(State& state) : state_(state) {}

    /// Takes over the entries of a state that has been replaced. If not `enabled`, nothing is ever cached.
    void adopt(bool enabled);

    /// The settings that the primitives from now on are drawn with. Their draw mode comes from select().
    void use_settings(const DrawSettings& settings) {
        const DrawMode mode = settings_.draw.mode;
        settings_ = settings;
        settings_.draw.mode = mode;
    }
    const DrawSettings& settings() const { return settings_; }

    /// The draw mode of the next primitive, which may empty the cache.
    void select(DrawMode mode) {
        if (!keeps_texture_cache(settings_.draw.mode, mode)) {
            empty();
        }
        settings_.draw.mode = mode;
    }

    void empty() {
        logged_ = measured_ = 0;
        footprint_ = {};
        maybe_stale_ = false;
        if (entries_used_) {
            state_.texture_cache = {};
            entries_used_ = false;
        }
    }

    /// The place for the next primitive, with its settings filled in. It is not part of the log until commit().
    LoggedPrimitive& next(bool is_rectangle) {
        if (logged_ == log_.size()) [[unlikely]] {
            settle();
        }
        LoggedPrimitive& primitive = log_[logged_];
        primitive.settings = settings_;
        primitive.is_rectangle = is_rectangle;
        return primitive;
    }
    void commit() { ++logged_; }

    /// Whether an entry may differ from VRAM.
    bool maybe_stale() const { return maybe_stale_; }

    /// Whether writing to this part of VRAM may be the first write to make a cached line stale.
    bool threatened_by(const Box& target) {
        const DrawMode mode = settings_.draw.mode;
        const int width = mode.depth() == TextureDepth::k4Bit ? 64 : 256;  // The cache outlives a step from 15 to 8.
        return (logged_ > 0 || entries_used_) && enabled_ && !maybe_stale_ &&
               target.meets({mode.page_x(), mode.page_y(), mode.page_x() + width, mode.page_y() + 256}) &&
               target.meets(footprint());
    }

    // Queued work must be drawn before each of the next two.

    /// Call it before a write that threatens the cache.
    void prepare_for_write();

    /// For a textured primitive that writes `target` and reads `source`. Returns true if it may read VRAM directly, and
    /// must then be logged. Otherwise it must be drawn pixel by pixel, and the entries are ready for that.
    bool may_bypass(const Box& target, const Box& source);

    /// Turns the log into entries.
    void settle();

private:
    /// A rectangle round every line that may be in the cache.
    const Box& footprint();
    void measure_entries();
    bool entries_match_vram() const;

    State& state_;
    DrawSettings settings_;
    bool enabled_ = true;
    bool entries_used_ = false;
    bool maybe_stale_ = false;
    Box footprint_;
    std::size_t measured_ = 0;  ///< how many of the logged primitives footprint_ takes in
    std::size_t logged_ = 0;
    std::array<LoggedPrimitive, 4096> log_{};
};

}  // namespace psx::gpu::detail
