#include "platform/fbdev/console_switch.hpp"

#include <sys/ioctl.h>

#include <atomic>
#include <csignal>

namespace psx::fbdev {
namespace {

std::atomic<bool> release_wanted = false, acquired = false;

int release_signal() { return SIGRTMIN; }
int acquire_signal() { return SIGRTMIN + 1; }

void on_switch_signal(int signal) { (signal == release_signal() ? release_wanted : acquired) = true; }

}  // namespace

ConsoleSwitch::ConsoleSwitch(int terminal) : terminal_(terminal) {
    if (vt_mode mode{}; ioctl(terminal, VT_GETMODE, &mode) == 0) {
        old_mode_ = mode;
        release_wanted = acquired = false;
        struct sigaction action {};
        action.sa_handler = on_switch_signal;
        action.sa_flags = SA_RESTART;
        sigaction(release_signal(), &action, nullptr);
        sigaction(acquire_signal(), &action, nullptr);
    }
}

ConsoleSwitch::~ConsoleSwitch() {
    if (old_mode_) {
        std::signal(release_signal(), SIG_IGN);  // A request may still be on its way.
        std::signal(acquire_signal(), SIG_IGN);
    }
}

void ConsoleSwitch::offer() const {
    if (old_mode_) {
        vt_mode mode = {.mode = VT_PROCESS,
                        .relsig = static_cast<short>(release_signal()),
                        .acqsig = static_cast<short>(acquire_signal())};
        ioctl(terminal_, VT_SETMODE, &mode);
    }
}

void ConsoleSwitch::withdraw() const {
    if (old_mode_) {
        vt_mode mode = *old_mode_;
        ioctl(terminal_, VT_SETMODE, &mode);
    }
}

void ConsoleSwitch::answer() {
    constexpr long kAllowSwitch = 1;
    // The console can be asked for again only after it came back, so a return is always the earlier request.
    if (acquired.exchange(false)) {
        ioctl(terminal_, VT_RELDISP, long{VT_ACKACQ});
        in_front_ = true;
    }
    if (release_wanted.exchange(false)) {
        in_front_ = false;
        ioctl(terminal_, VT_RELDISP, kAllowSwitch);
    }
}

}  // namespace psx::fbdev
