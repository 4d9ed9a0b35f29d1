#include "platform/fbdev/console_lease.hpp"

#include <linux/kd.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

namespace psx::fbdev {
namespace {

constexpr std::array kEndingSignals{SIGHUP,  SIGINT,  SIGQUIT, SIGILL,  SIGTRAP, SIGABRT, SIGBUS,  SIGFPE, SIGUSR1,
                                    SIGSEGV, SIGUSR2, SIGPIPE, SIGALRM, SIGTERM, SIGXCPU, SIGXFSZ, SIGSYS, SIGTSTP};

/// A process has one console and one set of signal handlers.
std::atomic<const ConsoleLease*> current_lease = nullptr;

using Handler = void (*)(int);

/// Does nothing if the signal's handler is not `from`.
void replace_handler(int signal, Handler from, Handler to) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == from) {
        action = {};
        action.sa_handler = to;
        action.sa_flags = SA_RESTART | SA_NODEFER;  // The handler raises its own signal again.
        sigaction(signal, &action, nullptr);
    }
}

}  // namespace

ConsoleLease::ConsoleLease(int terminal, std::span<std::byte> screen, bool hide_text)
    : terminal_(terminal),
      screen_(screen),
      old_pixels_(screen.begin(), screen.end()),
      switch_(hide_text ? terminal : -1) {
    if (termios settings{}; tcgetattr(terminal, &settings) == 0) {
        old_settings_ = settings;
    }
    if (int mode = KD_TEXT; hide_text && ioctl(terminal, KDGETMODE, &mode) == 0) {
        old_console_mode_ = mode;
    }
    if (const ConsoleLease* none = nullptr; !current_lease.compare_exchange_strong(none, this)) {
        throw std::logic_error("a framebuffer display is already open");
    }
    [[maybe_unused]] static const int registered = std::atexit(on_exit);
    for (const int signal : kEndingSignals) {
        replace_handler(signal, SIG_DFL, on_signal);
    }
    take();
}

ConsoleLease::~ConsoleLease() {
    give_back();
    for (const int signal : kEndingSignals) {
        replace_handler(signal, on_signal, SIG_DFL);
    }
    current_lease = nullptr;
}

void ConsoleLease::take() const {
    if (old_settings_) {
        termios settings = *old_settings_;
        settings.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
        settings.c_iflag &= ~static_cast<tcflag_t>(IXON);
        settings.c_cc[VMIN] = 0;
        settings.c_cc[VTIME] = 0;
        settings.c_cc[VINTR] = _POSIX_VDISABLE;
        tcsetattr(terminal_, TCSANOW, &settings);
    }
    switch_.offer();
    if (old_console_mode_) {
        ioctl(terminal_, KDSETMODE, KD_GRAPHICS);
    }
}

void ConsoleLease::give_back() const {
    // Pixels go first, so that the kernel's fresh text covers them and not the other way round.
    if (in_front()) {
        std::memcpy(screen_.data(), old_pixels_.data(), screen_.size());
    }
    give_back_terminal();
}

void ConsoleLease::give_back_terminal() const {
    if (old_console_mode_) {
        ioctl(terminal_, KDSETMODE, *old_console_mode_);
    }
    switch_.withdraw();
    if (old_settings_) {
        tcflush(terminal_, TCIFLUSH);  // Keys meant for the world must not reach the shell.
        tcsetattr(terminal_, TCSANOW, &*old_settings_);
    }
}

void ConsoleLease::on_signal(int signal) {
    const int interrupted_errno = errno;
    const ConsoleLease* lease = current_lease;
    if (lease != nullptr && signal == SIGBUS) {
        lease->give_back_terminal();  // It is the screen's memory that has gone.
    } else if (lease != nullptr) {
        lease->give_back();
    }
    replace_handler(signal, on_signal, SIG_DFL);
    std::raise(signal);

    // The process was only stopped, and is going on.
    if (lease != nullptr) {
        replace_handler(signal, SIG_DFL, on_signal);
        lease->take();
    }
    errno = interrupted_errno;
}

void ConsoleLease::on_exit() {
    if (const ConsoleLease* lease = current_lease) {
        lease->give_back();
    }
}

}  // namespace psx::fbdev
