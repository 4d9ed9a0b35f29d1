// The texture cache, without looking anything up. Reading VRAM directly gives the same texels as the cache until
// something writes to a line that has been read since the cache was last emptied. So the fast path only logs its
// textured primitives, and the log is usually thrown away unread. When a write does come near what was read, or someone
// looks at the state, the log is turned into the cache's entries. Textured primitives are then drawn
// through the cache, for as long as any entry differs from VRAM.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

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
        logged_ = measured_ = raw_count_ = 0;
        footprint_ = {};
        maybe_stale_ = false;
        if (entries_used_) {
            state_.texture_cache = {};
            entries_used_ = false;
        }
    }

    /// Places for the next primitives. They are not part of the log until commit().
    std::span<LoggedPrimitive> room_for(std::size_t count) {
        if (logged_ + count > log_.size() || raw_count_ > 0) [[unlikely]] {
            make_room(count);
        }
        return std::span(log_).subspan(logged_, count);
    }
    /// The same for one primitive, with its settings filled in.
    LoggedPrimitive& next() {
        LoggedPrimitive& primitive = room_for(1).front();
        primitive.settings = settings_;
        return primitive;
    }
    void commit(std::size_t count = 1) { logged_ += count; }

    /// Logs a run of whole rectangle commands. They are only copied, until somebody reads the log.
    void log_rectangles(std::span<const std::uint32_t> words) {
        if (raw_count_ > 0 && raw_settings_ == settings_ && raw_count_ + words.size() <= raw_.size()) [[likely]] {
            std::ranges::copy(words, raw_.begin() + static_cast<std::ptrdiff_t>(raw_count_));
            raw_count_ += words.size();
        } else {
            begin_rectangles(words);
        }
    }

    bool enabled() const { return enabled_; }
    RowOrder row_order() const { return enabled_ ? RowOrder::kAwayFromAnchor : RowOrder::kTopDown; }

    /// Whether an entry may differ from VRAM.
    bool maybe_stale() const { return maybe_stale_; }

    /// Whether writing to this part of VRAM may be the first write to make a cached line stale.
    bool threatened_by(const Box& target) {
        const DrawMode mode = settings_.draw.mode;
        const int width = mode.depth() == TextureDepth::k4Bit ? 64 : 256;  // The cache outlives a step from 15 to 8.
        return (logged_ > 0 || raw_count_ > 0 || entries_used_) && enabled_ && !maybe_stale_ &&
               target.meets({mode.page_x(), mode.page_y(), mode.page_x() + width, mode.page_y() + 256}) &&
               target.meets(footprint());
    }

    // Queued work must be drawn before each of the next two.

    /// Call it before a write that threatens the cache.
    void prepare_for_write();

    /// For a textured primitive that writes `target` and reads `source`. Returns true if it may read VRAM directly, and
    /// must then be logged. Otherwise it must be drawn through the cache, and the entries are ready for that.
    bool may_bypass(const Box& target, const Box& source);

    /// Turns the log into entries.
    void settle();

private:
    /// A rectangle round every line that may be in the cache.
    const Box& footprint();
    void begin_rectangles(std::span<const std::uint32_t> words);
    void decode_rectangles(const DrawSettings& settings, std::span<const std::uint32_t> words);
    /// Moves the copied rectangle commands into the log.
    void decode_raw();
    void make_room(std::size_t count);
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
    // Rectangle commands that come after everything in log_.
    DrawSettings raw_settings_;
    std::size_t raw_count_ = 0;
    std::array<std::uint32_t, 8192> raw_{};
};

}  // namespace psx::gpu::detail
