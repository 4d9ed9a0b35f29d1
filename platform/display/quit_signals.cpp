#include "platform/display/quit_signals.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>

namespace psx::display {
namespace {

std::atomic<int> first_quit_signal = 0;

void note_quit_signal(int signal) {
    int none = 0;
    first_quit_signal.compare_exchange_strong(none, signal);
}

}  // namespace

QuitSignals::QuitSignals() {
    first_quit_signal = 0;
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM}) {
        struct sigaction action {};
        if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) {
            action.sa_handler = note_quit_signal;
            action.sa_flags = SA_RESTART;
            sigaction(signal, &action, nullptr);
            handled_.push_back(signal);
        }
    }
}

QuitSignals::~QuitSignals() {
    for (const int signal : handled_) {
        std::signal(signal, SIG_DFL);
    }
}

int QuitSignals::received() { return first_quit_signal; }

void QuitSignals::pass_on() {
    if (const int signal = received(); signal != 0) {
        std::fflush(stdout);
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

}  // namespace psx::display
