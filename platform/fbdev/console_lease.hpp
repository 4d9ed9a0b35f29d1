// Borrows the console, and gives it back however the process ends.
#pragma once

#include <termios.h>

#include <csignal>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "platform/fbdev/console_switch.hpp"

namespace psx::fbdev {

/// While it lives the terminal neither echoes nor waits for lines, and Ctrl-C arrives as a key. The terminal's modes
/// and the screen's pixels are restored on destruction, by exit(), and before a signal ends or stops the process. A
/// signal that the program already handles or ignores is left to it.
class ConsoleLease {
public:
    /// `hide_text` stops the kernel drawing its text over the screen, if the terminal is a virtual console.
    /// Throws std::logic_error if there is another lease.
    ConsoleLease(int terminal, std::span<std::byte> screen, bool hide_text);
    ConsoleLease(const ConsoleLease&) = delete;
    ConsoleLease& operator=(const ConsoleLease&) = delete;
    ~ConsoleLease();

    /// As ConsoleSwitch::answer() and in_front().
    void answer_switches() { switch_.answer(); }
    bool in_front() const { return switch_.in_front(); }

private:
    // These run in signal handlers.
    void take() const;
    void give_back() const;
    void give_back_terminal() const;
    static void on_signal(int signal);
    static void on_exit();

    int terminal_;
    std::span<std::byte> screen_;
    std::vector<std::byte> old_pixels_;
    std::optional<termios> old_settings_;
    std::optional<int> old_console_mode_;
    ConsoleSwitch switch_;
};

}  // namespace psx::fbdev
