#include "tools/console/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <system_error>
#include <thread>

namespace psx::console {
namespace {

std::atomic<bool> signalled = false;

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    for (std::size_t i = 0; i < strings.size(); ++i) {
        pointers[i] = const_cast<char*>(strings[i].c_str());
    }
    return pointers;
}

}  // namespace

void unwind_on_signals() {
    for (const int signal : {SIGINT, SIGTERM}) {
        std::signal(signal, [](int) { signalled = true; });
    }
}

Process::Process(const std::vector<std::string>& command, const std::vector<std::string>& environment) {
    const std::vector<char*> argv = pointers_to(command);
    const std::vector<char*> envp = pointers_to(environment);
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw std::system_error(errno, std::generic_category(), command.front());
    }
    child_ = fork();
    if (child_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        execve(argv[0], argv.data(), envp.data());
        _exit(127);
    }
    const int error = errno;
    close(ends[1]);
    output_ = ends[0];
    if (child_ < 0) {
        close(output_);
        throw std::system_error(error, std::generic_category(), command.front());
    }
}

Process::~Process() {
    kill(child_, SIGKILL);
    waitpid(child_, nullptr, 0);
    close(output_);
}

std::optional<std::string> Process::read_line(Deadline deadline) {
    constexpr int kPollMilliseconds = 100;
    std::size_t end = 0;
    while ((end = unread_.find('\n')) == std::string::npos) {
        if (signalled) {
            throw std::runtime_error("interrupted");
        }
        if (ended_ || std::chrono::steady_clock::now() >= deadline) {
            return std::nullopt;
        }
        // An emulator writes a character at a time, and waking for each would cost more than emulating it.
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        pollfd output = {output_, POLLIN, 0};
        if (poll(&output, 1, kPollMilliseconds) > 0) {
            std::array<char, 1 << 16> piece;
            const ssize_t size = read(output_, piece.data(), piece.size());
            ended_ = size == 0;
            unread_.append(piece.data(), std::max<ssize_t>(size, 0));
        }
    }
    std::string line = unread_.substr(0, end);
    unread_.erase(0, end + 1);
    return line;
}

}  // namespace psx::console
