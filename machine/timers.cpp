#include "machine/timers.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace psx::machine::detail {
namespace {

namespace timer_mode {
constexpr std::uint32_t kSynchronize = 1 << 0, kResetAtTarget = 1 << 3, kInterruptAtTarget = 1 << 4;
constexpr std::uint32_t kInterruptAtMax = 1 << 5, kRepeat = 1 << 6, kToggle = 1 << 7, kWritable = 0x3FF;
constexpr std::uint32_t kNoRequest = 1 << 10, kReachedTarget = 1 << 11, kReachedMax = 1 << 12;
}  // namespace timer_mode

/// Bits 1 and 2 of the mode, for timers 0 and 1. Timer 2 stops in the first and the last, and runs free in the others.
enum class Synchronization : std::uint8_t { kPauseInBlank, kResetAtBlank, kCountOnlyInBlank, kStartAtBlank };

constexpr Synchronization synchronization_of(std::uint32_t mode) { return static_cast<Synchronization>(mode >> 1 & 3); }

constexpr std::uint32_t kCounterMax = 0xFFFF;

}  // namespace

Timer::Source Timer::source() const {
    if ((mode_ >> (number_ == 2 ? 9 : 8) & 1) == 0) {
        return Source::kSystemClock;
    }
    return std::array{Source::kDotClock, Source::kHblank, Source::kEighthOfSystemClock}[number_];
}

bool Timer::follows_blank() const { return number_ != 2 && (mode_ & timer_mode::kSynchronize) != 0; }

bool Timer::in_blank(Clock time, const GpuTimings& video) const {
    return number_ == 0 ? video.in_hblank(time) : video.in_vblank(time);
}

Clock Timer::next_blank_edge(Clock time, const GpuTimings& video) const {
    if (number_ == 0) {
        const std::uint32_t line = video.line_at(time);
        return in_blank(time, video) ? video.hblank_end(line) : video.start_of_line(line + 1);
    }
    return in_blank(time, video) ? video.vblank_end() : video.field_end();
}

bool Timer::is_counting(Clock time, const GpuTimings& video) const {
    if ((mode_ & timer_mode::kSynchronize) == 0) {
        return true;
    }
    switch (synchronization_of(mode_)) {
        case Synchronization::kPauseInBlank:
            return follows_blank() && !in_blank(time, video);
        case Synchronization::kResetAtBlank:
            return true;
        case Synchronization::kCountOnlyInBlank:
            return !follows_blank() || in_blank(time, video);
        default:
            return has_seen_blank_;
    }
}

void Timer::begin_blank() {
    const Synchronization synchronization = synchronization_of(mode_);
    has_seen_blank_ = true;
    if (synchronization == Synchronization::kResetAtBlank || synchronization == Synchronization::kCountOnlyInBlank) {
        counter_ = 0;
    }
}

std::uint64_t Timer::ticks_at(Clock time, const GpuTimings& video) const {
    switch (source()) {
        case Source::kSystemClock:
            return time;
        case Source::kEighthOfSystemClock:
            return time / 8;
        case Source::kDotClock:
            return video.dots_at(time);
        default:
            return video.line_at(time);
    }
}

Clock Timer::time_of_tick(std::uint64_t tick, const GpuTimings& video) const {
    switch (source()) {
        case Source::kSystemClock:
            return tick;
        case Source::kEighthOfSystemClock:
            return tick * 8;
        case Source::kDotClock:
            return video.time_of_dot(tick);
        default:
            return video.start_of_line(tick);
    }
}

/// The value after which the counter goes back to 0. A counter that is past its target runs on to FFFFh first.
std::uint32_t Timer::last_value() const {
    return (mode_ & timer_mode::kResetAtTarget) != 0 && counter_ <= target_ ? target_ : kCounterMax;
}

/// Until the counter reaches its target, reaches its last value, or goes back to 0.
std::uint32_t Timer::ticks_to_next_mark() const {
    return std::max((counter_ < target_ ? target_ : last_value()) - counter_, 1U);
}

void Timer::count(std::uint64_t ticks, Interrupts& interrupts) {
    while (ticks > 0) {
        if (std::exchange(pauses_, false)) {
            --ticks;
            continue;
        }
        const auto step = static_cast<std::uint32_t>(std::min<std::uint64_t>(ticks, ticks_to_next_mark()));
        ticks -= step;
        if (counter_ == last_value()) {
            pauses_ =
                source() == Source::kSystemClock && counter_ == target_ && (mode_ & timer_mode::kResetAtTarget) != 0;
            counter_ = 0;
        } else {
            counter_ += step;
        }
        if (counter_ == target_) {
            reach(timer_mode::kReachedTarget, timer_mode::kInterruptAtTarget, interrupts);
        }
        if (counter_ == kCounterMax) {
            reach(timer_mode::kReachedMax, timer_mode::kInterruptAtMax, interrupts);
        }
    }
}

void Timer::reach(std::uint32_t flag, std::uint32_t interrupt_enable, Interrupts& interrupts) {
    mode_ |= flag;
    if ((mode_ & interrupt_enable) == 0 || (has_interrupted_ && (mode_ & timer_mode::kRepeat) == 0)) {
        return;
    }
    has_interrupted_ = true;
    const bool toggles = (mode_ & timer_mode::kToggle) != 0;
    mode_ ^= toggles ? timer_mode::kNoRequest : 0;
    if (!toggles || (mode_ & timer_mode::kNoRequest) == 0) {
        interrupts.raise(timer_irq(number_));
    }
}

void Timer::advance(Clock now, const GpuTimings& video, Interrupts& interrupts) {
    while (advanced_to_ < now) {
        const Clock from = advanced_to_;
        const Clock edge = follows_blank() ? next_blank_edge(from, video) : kNever;
        advanced_to_ = std::min(now, edge);
        if (is_counting(from, video)) {
            count(ticks_at(advanced_to_, video) - ticks_at(from, video), interrupts);
        }
        if (advanced_to_ == edge && !in_blank(from, video)) {
            begin_blank();
        }
    }
}

Clock Timer::next_event(const GpuTimings& video) const {
    if ((mode_ & (timer_mode::kInterruptAtTarget | timer_mode::kInterruptAtMax)) == 0) {
        return kNever;
    }
    const Clock edge = follows_blank() ? next_blank_edge(advanced_to_, video) : kNever;
    if (!is_counting(advanced_to_, video)) {
        return edge;
    }
    return std::min(edge,
                    time_of_tick(ticks_at(advanced_to_, video) + (pauses_ ? 1 : 0) + ticks_to_next_mark(), video));
}

Clock Timer::steady_until(Clock now, const GpuTimings& video) const {
    return std::min(time_of_tick(ticks_at(now, video) + 1, video),
                    follows_blank() ? next_blank_edge(now, video) : kNever);
}

std::uint32_t Timer::read(std::uint32_t offset) {
    if (offset == kMode) {
        return std::exchange(mode_, mode_ & ~(timer_mode::kReachedTarget | timer_mode::kReachedMax));
    }
    if (offset == kCounter) {
        return counter_;
    }
    return offset == kTarget ? target_ : 0;
}

void Timer::write(std::uint32_t offset, std::uint32_t value) {
    if (offset == kMode) {
        mode_ = (value & timer_mode::kWritable) | timer_mode::kNoRequest |
                (mode_ & (timer_mode::kReachedTarget | timer_mode::kReachedMax));
        has_interrupted_ = has_seen_blank_ = false;
    }
    if (offset == kMode || offset == kCounter) {
        counter_ = offset == kMode ? 0 : value & kCounterMax;
        pauses_ = source() == Source::kSystemClock;
    } else if (offset == kTarget) {
        target_ = value & kCounterMax;
    }
}

}  // namespace psx::machine::detail
