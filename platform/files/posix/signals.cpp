#include <fcntl.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <thread>

#include "platform/files/system.hpp"

namespace psx::files::os {
namespace {

constexpr std::array kSentSignals = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGUSR1,   SIGUSR2,
                                     SIGALRM, SIGXCPU, SIGPROF, SIGIO,   SIGVTALRM, SIGPWR};
/// The thread that gets any of these signals cannot go on.
constexpr std::array kFaultSignals = {SIGPIPE, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
constexpr unsigned kSecondsToCleanAfterFault = 2;

/// A handler may call very few functions, so it passes the signal's number through this pipe to a thread that cleans.
std::array<int, 2> signal_pipe = {-1, -1};
pid_t cleaning_process = 0;

void pass_to_cleaner(int signal) {
    const int interrupted_errno = errno;
    const auto number = static_cast<char>(signal);
    // A forked child has the handler, but not the thread.
    if (getpid() != cleaning_process || write(signal_pipe[1], &number, 1) != 1) {
        end_by(signal);
    } else if (std::ranges::find(kFaultSignals, signal) != kFaultSignals.end()) {
        // This thread may hold a lock that the cleaner needs, so it does not wait for ever.
        sleep(kSecondsToCleanAfterFault);
        end_by(signal);
    }
    errno = interrupted_errno;
}

void clean_when_signaled(void (*clean)()) {
    char signal = 0;
    while (read(signal_pipe[0], &signal, 1) != 1) {
    }
    clean();
    end_by(signal);
    for (;;) {
        pause();
    }
}

bool handle_if_default(int signal, void (*handler)(int)) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) {
        return false;
    }
    action = {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    return sigaction(signal, &action, nullptr) == 0;
}

}  // namespace

void before_fatal_signals(void (*clean)()) {
    if (cleaning_process != 0) {
        return;
    }
    if (pipe2(signal_pipe.data(), O_CLOEXEC) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    }
    cleaning_process = getpid();
    std::thread(clean_when_signaled, clean).detach();
    for (const int signal : kSentSignals) {
        handle_if_default(signal, pass_to_cleaner);
    }
    for (const int signal : kFaultSignals) {
        handle_if_default(signal, pass_to_cleaner);
    }
    // A write past the limit on file sizes then fails, and is reported like a full disk.
    handle_if_default(SIGXFSZ, [](int) {});
}

std::vector<int> catch_quit_signals(void (*note)(int signal)) {
    std::vector<int> caught;
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM}) {
        if (handle_if_default(signal, note)) {
            caught.push_back(signal);
        }
    }
    return caught;
}

void release_signals(const std::vector<int>& caught) {
    for (const int signal : caught) {
        std::signal(signal, SIG_DFL);
    }
}

void end_by(int signal) {
    std::signal(signal, SIG_DFL);
    kill(getpid(), signal);
}

}  // namespace psx::files::os
