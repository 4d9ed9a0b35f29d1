// Running another program, without a shell. Not on Windows.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "platform/files/cleanup.hpp"

namespace psx::files {

struct ProcessOptions {
    /// All that the child gets, as NAME=VALUE. By default it gets our environment.
    std::optional<std::vector<std::string>> environment;
    /// Files for its standard output and error. What has no file can be read with Process::read_line().
    std::filesystem::path output, errors;
};

/// A child that does not outlive this object, or the thread that made it. Its standard input is empty.
class Process {
public:
    using Deadline = std::chrono::steady_clock::time_point;

    /// `command` begins with the program, which is looked for on PATH. Throws InputError if it cannot be started.
    explicit Process(const std::vector<std::string>& command, const ProcessOptions& options = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// The next line that the child prints. Nothing if the deadline passes or its output has ended().
    std::optional<std::string> read_line(Deadline deadline);
    bool ended() const { return ended_; }

    void send(int signal) const;
    /// Call this once, and last. Returns the exit status, or 128 + the signal if one ended the child.
    int wait();

private:
    int child_ = -1;
    int output_ = -1;
    bool ended_ = false;
    std::string unread_;
    std::optional<Cleanup> killer_;
};

}  // namespace psx::files
