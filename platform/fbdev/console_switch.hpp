// Lets the user switch to another virtual console (Ctrl-Alt-F2 and so on) while the screen shows graphics.
#pragma once

#include <linux/vt.h>

#include <optional>

namespace psx::fbdev {

/// The kernel refuses to leave a console in graphics mode unless a process has offered to handle the switch. With
/// that offer made, the kernel also resets the console at the next switch after the process was killed.
class ConsoleSwitch {
public:
    /// Does nothing if `terminal` is no virtual console.
    explicit ConsoleSwitch(int terminal);
    ConsoleSwitch(const ConsoleSwitch&) = delete;
    ConsoleSwitch& operator=(const ConsoleSwitch&) = delete;
    ~ConsoleSwitch();

    // These two are safe in a signal handler.
    void offer() const;
    void withdraw() const;

    /// Answers the kernel's requests. Call it between frames, so that no drawing overlaps a switch.
    void answer();
    /// False while another console has the screen and the keyboard.
    bool in_front() const { return in_front_; }

private:
    int terminal_;
    std::optional<vt_mode> old_mode_;
    bool in_front_ = true;
};

}  // namespace psx::fbdev
