#include "platform/files/cleanup.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace psx::files {
namespace {

constexpr std::array kSentSignals = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGUSR1,   SIGUSR2,
                                     SIGALRM, SIGXCPU, SIGPROF, SIGIO,   SIGVTALRM, SIGPWR};
/// The thread that gets any of these signals cannot go on.
constexpr std::array kFaultSignals = {SIGPIPE, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
constexpr unsigned kSecondsToCleanAfterFault = 2;

struct PendingCleanups {
    std::mutex mutex;
    std::vector<const std::function<void()>*> undos;
};

/// Never destroyed, since a signal may come while the program exits.
PendingCleanups& pending_cleanups() {
    static auto* const pending = new PendingCleanups;
    return *pending;
}

/// A handler may call very few functions, so it passes the signal's number through this pipe to a thread that cleans.
std::array<int, 2> signal_pipe = {-1, -1};
pid_t cleaning_process = 0;

void end_by(int signal) {
    std::signal(signal, SIG_DFL);
    kill(getpid(), signal);
}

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

void clean_when_signaled() {
    char signal = 0;
    while (read(signal_pipe[0], &signal, 1) != 1) {
    }
    PendingCleanups& pending = pending_cleanups();
    const std::scoped_lock held_until_the_end(pending.mutex);
    std::for_each(pending.undos.rbegin(), pending.undos.rend(), [](const auto* undo) { (*undo)(); });
    end_by(signal);
    for (;;) {
        pause();
    }
}

void handle_if_default(int signal, void (*handler)(int)) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) {
        action = {};
        action.sa_handler = handler;
        action.sa_flags = SA_RESTART;
        sigaction(signal, &action, nullptr);
    }
}

}  // namespace

void clean_up_on_signals() {
    if (cleaning_process != 0) {
        return;
    }
    if (pipe2(signal_pipe.data(), O_CLOEXEC) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    }
    cleaning_process = getpid();
    std::thread(clean_when_signaled).detach();
    for (const int signal : kSentSignals) {
        handle_if_default(signal, pass_to_cleaner);
    }
    for (const int signal : kFaultSignals) {
        handle_if_default(signal, pass_to_cleaner);
    }
    // A write past the limit on file sizes then fails, and is reported like a full disk.
    handle_if_default(SIGXFSZ, [](int) {});
}

void uninterrupted(const std::function<void()>& work) {
    const std::scoped_lock lock(pending_cleanups().mutex);
    work();
}

Cleanup::Cleanup(const std::function<void()>& make, std::function<void()> undo) : undo_(std::move(undo)) {
    PendingCleanups& pending = pending_cleanups();
    const std::scoped_lock lock(pending.mutex);
    make();
    pending.undos.push_back(&undo_);
}

Cleanup::~Cleanup() {
    PendingCleanups& pending = pending_cleanups();
    const std::scoped_lock lock(pending.mutex);
    if (std::erase(pending.undos, &undo_) > 0) {
        undo_();
    }
}

void Cleanup::dismiss(const std::function<void()>& keep) {
    PendingCleanups& pending = pending_cleanups();
    const std::scoped_lock lock(pending.mutex);
    keep();
    std::erase(pending.undos, &undo_);
}

}  // namespace psx::files
