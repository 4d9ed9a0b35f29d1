// The GPU as the bus sees it: GP0, GP1, GPUREAD and GPUSTAT, with its interrupt and its time.
//
// A command is drawn as soon as its last word arrives, and no word is ever dropped. A timed GPU then reports itself
// busy for as long as a console would have been drawing.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <psxworld/gpu/gpu.hpp>
#include "machine/clock.hpp"
#include "machine/drawing_brake.hpp"
#include "machine/gpu_timings.hpp"
#include "machine/interrupts.hpp"

namespace psx::machine::detail {

class GpuPorts {
public:
    GpuPorts(gpu::Options options, bool timed);

    /// Returns for how many clocks the CPU must stall. `packet_address` is given for a packet of a linked list.
    Clock write_gp0(std::span<const std::uint32_t> words, Clock now, std::optional<std::uint32_t> packet_address = {});
    void write_gp1(std::uint32_t word);
    /// To be called after writing words that may have included GP0(1Fh).
    void look_for_interrupt(Clock now);

    std::uint32_t status(Clock now, const GpuTimings& video) const;
    /// The time until which status() gives what it gives now, unless there is a write.
    Clock steady_until(Clock now, const GpuTimings& video) const;
    /// When all that was sent will have been drawn.
    Clock idle_at() const { return idle_at_; }

    Clock next_event() const { return interrupt_at_; }
    void advance(Clock now, Interrupts& interrupts);
    /// Signals the vertical blank to the GPU, and returns for how many clocks of the field it was drawing.
    Clock end_field(Clock now);

    gpu::Gpu chip;

private:
    bool timed_;
    DrawingBrake brake_;
    /// The chip's drawing time that has been added to `idle_at_`, and the part of it that earlier fields reported.
    Clock counted_ = 0, reported_ = 0;
    Clock idle_at_ = 0, interrupt_at_ = kNever;
    bool interrupt_seen_ = false;
};

}  // namespace psx::machine::detail
