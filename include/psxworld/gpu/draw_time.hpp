// How long a console's GPU would take over the same commands. See Gpu::count_time, and docs/profiling.md for the model
// and the measurements that it was fitted to.
#pragma once

#include <cstdint>

#include <psxworld/gpu/registers.hpp>

namespace psx::gpu {

inline constexpr std::int64_t kCpuClocksPerSecond = 33'868'800;

/// Running totals. Subtract two readings to get the time of the commands between them.
struct DrawTime {
    /// The five times count in ticks, of which there are this many to a CPU clock.
    static constexpr std::int64_t kTicksPerClock = 64;

    std::int64_t set_up = 0;        ///< the part of triangles' set-up that the previous command's drawing did not hide
    std::int64_t pixels = 0;        ///< the rows and pixels of polygons, lines and rectangles
    std::int64_t cache_misses = 0;  ///< loading the texture cache
    std::int64_t palettes = 0;      ///< loading the palette cache
    std::int64_t transfers = 0;     ///< fills, copies, uploads and read-backs
    std::int64_t miss_count = 0;    ///< not a time: how many lines the texture cache loaded

    /// In ticks.
    constexpr std::int64_t total() const { return set_up + pixels + cache_misses + palettes + transfers; }
    /// The total in CPU clocks.
    constexpr std::int64_t clocks() const { return to_clocks(total()); }

    /// Rounds to the nearest clock.
    static constexpr std::int64_t to_clocks(std::int64_t ticks) {
        return (ticks + kTicksPerClock / 2) / kTicksPerClock;
    }

    constexpr DrawTime operator+(const DrawTime& other) const {
        return {set_up + other.set_up,     pixels + other.pixels,       cache_misses + other.cache_misses,
                palettes + other.palettes, transfers + other.transfers, miss_count + other.miss_count};
    }
    constexpr DrawTime operator-(const DrawTime& other) const {
        return {set_up - other.set_up,     pixels - other.pixels,       cache_misses - other.cache_misses,
                palettes - other.palettes, transfers - other.transfers, miss_count - other.miss_count};
    }
    constexpr bool operator==(const DrawTime&) const = default;
};

/// The CPU clocks from one vertical blank to the next, on a console of the mode's own video standard.
constexpr std::int64_t field_clocks(DisplayMode mode) {
    if (mode.pal()) {
        return mode.interlaced() ? 677'372 : 680'624;
    }
    return mode.interlaced() ? 565'046 : 566'122;
}

}  // namespace psx::gpu
