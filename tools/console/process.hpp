// Running another program.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace psx::console {

/// From now on SIGINT and SIGTERM make Process::read_line() throw, so that processes are ended and folders removed.
void unwind_on_signals();

/// A child that does not outlive this object, or the thread that made it.
class Process {
public:
    using Deadline = std::chrono::steady_clock::time_point;

    /// `command` begins with the program's path. `environment` is all that it gets, as NAME=VALUE.
    Process(const std::vector<std::string>& command, const std::vector<std::string>& environment);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// The next line of its standard output and error. Nothing if the deadline passes or ended().
    std::optional<std::string> read_line(Deadline deadline);
    bool ended() const { return ended_; }

private:
    pid_t child_ = -1;
    int output_ = -1;
    bool ended_ = false;
    std::string unread_;
};

}  // namespace psx::console
