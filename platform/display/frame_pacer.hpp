#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

namespace psx::display {

inline constexpr std::chrono::microseconds kNtscField(16683), kPalField(20000);

/// Keeps a loop at the console's pace.
class FramePacer {
public:
    /// Sleeps until `duration` after the previous frame was due, so that waking late does not add up. After a long
    /// stall the loop carries on from the present, rather than racing to catch up.
    void wait(std::chrono::microseconds duration) {
        due_ = std::max(due_ + duration, Clock::now() - 2 * kNtscField);
        std::this_thread::sleep_until(due_);
    }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point due_ = Clock::now();
};

}  // namespace psx::display
