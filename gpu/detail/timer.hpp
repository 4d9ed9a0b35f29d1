// Counts the time that a console's GPU would spend on each command. It follows the addresses in both caches by itself,
// so it works beside either rasterizer. docs/profiling.md has the model and the measurements that it was fitted to.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "gpu/detail/shapes.hpp"

namespace psx::gpu::detail {

class Timer {
public:
    /// Adds to `state.time` and keeps `state.still_drawing`.
    explicit Timer(State& state) : state_(state) {}

    /// Takes over what the state's caches hold. They must be up to date.
    void copy_caches();
    void empty_texture_cache() { tags_.fill(TextureCache::kEmpty); }
    void empty_palette_cache() { palette_.forget(); }

    /// Counts a whole GP0 command that is about to run.
    void count(std::span<const std::uint32_t> words);

private:
    void count_polygon(const Polygon& polygon);
    void count_rectangle(const Rectangle& rectangle);
    void count_line(const Line& line);
    void count_fill(const Fill& fill);
    void count_transfer(std::int64_t ticks);
    void count_palette(PaletteAddress address, TextureDepth depth);

    struct RowCost {
        int row, pair, pixel;
    };
    template <class Shape>
    void count_rows(const Shape& shape, const DrawSettings& settings, RowCost cost, bool textured);

    State& state_;
    std::array<std::uint32_t, TextureCache::kEntries> tags_{};
    PaletteCache palette_;  ///< only its addresses are used
};

}  // namespace psx::gpu::detail
