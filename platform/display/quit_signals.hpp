#pragma once

#include <vector>

namespace psx::display {

/// While it lives, a closed terminal or pipe, Ctrl-C and `kill` only ask the program to quit, so that a live loop can
/// still write its recording. Signals that are ignored or handled already stay so. Make it before the display, which
/// then leaves those signals alone.
class QuitSignals {
public:
    QuitSignals();
    QuitSignals(const QuitSignals&) = delete;
    QuitSignals& operator=(const QuitSignals&) = delete;
    ~QuitSignals();

    /// The first signal that arrived, or 0.
    static int received();
    /// Ends the process as that signal would have, so that a shell sees it. Returns if no signal arrived.
    static void pass_on();

private:
    std::vector<int> handled_;
};

}  // namespace psx::display
