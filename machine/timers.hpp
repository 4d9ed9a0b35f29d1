// One of the three timers, or root counters (psx-spx: Timers). It is brought up to date only when somebody looks.
//
// Times must never go back, and a timer must be advanced to the end of each field before the next field begins.
#pragma once

#include <cstdint>

#include "machine/clock.hpp"
#include "machine/gpu_timings.hpp"
#include "machine/interrupts.hpp"

namespace psx::machine::detail {

class Timer {
public:
    /// Offsets of the registers.
    static constexpr std::uint32_t kCounter = 0, kMode = 4, kTarget = 8;

    explicit Timer(unsigned number) : number_(number) {}

    void advance(Clock now, const GpuTimings& video, Interrupts& interrupts);
    /// A time at or before the timer's next interrupt.
    Clock next_event(const GpuTimings& video) const;
    /// The time until which a read of the counter gives what it gives now.
    Clock steady_until(Clock now, const GpuTimings& video) const;

    /// These follow an advance() to the present.
    std::uint32_t read(std::uint32_t offset);
    void write(std::uint32_t offset, std::uint32_t value);

private:
    enum class Source : std::uint8_t { kSystemClock, kEighthOfSystemClock, kDotClock, kHblank };

    Source source() const;
    /// Whether the mode ties the timer to the horizontal blank (timer 0) or the vertical blank (timer 1).
    bool follows_blank() const;
    bool in_blank(Clock time, const GpuTimings& video) const;
    Clock next_blank_edge(Clock time, const GpuTimings& video) const;
    bool is_counting(Clock time, const GpuTimings& video) const;
    void begin_blank();

    std::uint64_t ticks_at(Clock time, const GpuTimings& video) const;
    Clock time_of_tick(std::uint64_t tick, const GpuTimings& video) const;
    std::uint32_t last_value() const;
    std::uint32_t ticks_to_next_mark() const;
    void count(std::uint64_t ticks, Interrupts& interrupts);
    void reach(std::uint32_t flag, std::uint32_t interrupt_enable, Interrupts& interrupts);

    unsigned number_;
    std::uint32_t counter_ = 0, mode_ = 0, target_ = 0;
    Clock advanced_to_ = 0;
    /// On the system clock the counter stays for one more clock after a write, and after a reset at the target.
    bool pauses_ = false;
    bool has_interrupted_ = false;
    bool has_seen_blank_ = false;
};

}  // namespace psx::machine::detail
