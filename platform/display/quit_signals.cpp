#include "platform/display/quit_signals.hpp"

#include <atomic>
#include <cstdio>

#include "platform/files/system.hpp"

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
    handled_ = files::os::catch_quit_signals(note_quit_signal);
}

QuitSignals::~QuitSignals() { files::os::release_signals(handled_); }

int QuitSignals::received() { return first_quit_signal; }

void QuitSignals::pass_on() {
    if (const int signal = received(); signal != 0) {
        std::fflush(stdout);
        files::os::end_by(signal);
    }
}

}  // namespace psx::display
