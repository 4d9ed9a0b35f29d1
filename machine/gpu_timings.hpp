// Where the video beam is at a given time (psx-spx: GPU Timings).
//
// A field here begins with its vertical blank. Its mode and the blank's length are taken from the GPU at that moment.
// Each mode runs at the rate of the console that was sold for it. The blank comes in every field, whatever the vertical
// range, since many programs set a range that ends past the last line.
#pragma once

#include <cstdint>

#include <psxworld/gpu/registers.hpp>
#include "machine/clock.hpp"

namespace psx::machine::detail {

class GpuTimings {
public:
    /// Ends the present field, if there is one, and begins the next.
    void begin_field(const gpu::DisplayRegisters& display);

    Clock field_start() const { return start_of_line(0); }
    Clock field_end() const { return start_of_line(lines_); }
    Clock vblank_end() const { return start_of_line(blank_lines_); }

    // These take a time from field_start() to field_end().

    /// Lines since the field began.
    std::uint32_t line_at(Clock time) const;
    /// Ticks of the dot clock since the field began.
    std::uint64_t dots_at(Clock time) const;
    bool in_vblank(Clock time) const { return time < vblank_end(); }
    /// A line begins with its horizontal blank.
    bool in_hblank(Clock time) const { return time < hblank_end(line_at(time)); }

    Clock start_of_line(std::uint64_t line) const;
    Clock hblank_end(std::uint32_t line) const { return start_of_line(line) + hblank_clocks_; }
    Clock time_of_dot(std::uint64_t dot) const;

private:
    /// Times are kept with this many bits of fraction, because a line is no whole number of CPU clocks.
    static constexpr int kFractionBits = 16;

    std::uint64_t start_ = 0, line_length_ = 1, dot_length_ = 1;
    std::uint32_t lines_ = 0, blank_lines_ = 0;
    Clock hblank_clocks_ = 0;
    bool short_field_ = false;
};

}  // namespace psx::machine::detail
