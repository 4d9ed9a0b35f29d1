#include "platform/files/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <csignal>
#include <system_error>
#include <thread>

#include <psxworld/platform/files/input_error.hpp>

namespace psx::files {
namespace {

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    for (std::size_t i = 0; i < strings.size(); ++i) {
        pointers[i] = const_cast<char*>(strings[i].c_str());
    }
    return pointers;
}

/// Runs in the child, and returns only if the program cannot be started.
void become(char* const* arguments, char** environment, const ProcessOptions& options, int pipe) {
    const auto file_or_pipe = [pipe](const std::filesystem::path& file) {
        return file.empty() ? pipe : open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    };
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    if (dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 &&
        dup2(file_or_pipe(options.output), STDOUT_FILENO) >= 0 &&
        dup2(file_or_pipe(options.errors), STDERR_FILENO) >= 0) {
        environ = environment;
        execvp(arguments[0], arguments);
    }
}

}  // namespace

Process::Process(const std::vector<std::string>& command, const ProcessOptions& options) {
    const std::vector<char*> arguments = pointers_to(command);
    std::vector<char*> environment = options.environment ? pointers_to(*options.environment) : std::vector<char*>();
    std::array<int, 2> printed = {-1, -1};
    // The child sends errno through this pipe if it cannot start. Starting closes the pipe.
    std::array<int, 2> failure = {-1, -1};
    const auto start = [&] {
        child_ = pipe2(printed.data(), O_CLOEXEC) == 0 && pipe2(failure.data(), O_CLOEXEC) == 0 ? fork() : -1;
        if (child_ == 0) {
            become(arguments.data(), options.environment ? environment.data() : environ, options, printed[1]);
            const int error = errno;
            _exit(write(failure[1], &error, sizeof error) > 0 ? 127 : 126);
        }
    };
    killer_.emplace(start, [this] {
        if (child_ > 0) {
            kill(child_, SIGKILL);
            waitpid(child_, nullptr, 0);
        }
    });
    int error = errno;
    close(printed[1]);
    close(failure[1]);
    const bool started = child_ > 0 && read(failure[0], &error, sizeof error) <= 0;
    close(failure[0]);
    output_ = printed[0];
    if (!started) {
        close(output_);
        throw InputError(command.front(), "cannot be run: " + std::generic_category().message(error));
    }
}

Process::~Process() {
    killer_.reset();
    close(output_);
}

std::optional<std::string> Process::read_line(Deadline deadline) {
    constexpr int kPollMilliseconds = 100;
    std::size_t end = 0;
    while ((end = unread_.find('\n')) == std::string::npos) {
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

void Process::send(int signal) const {
    if (child_ > 0) {
        kill(child_, signal);
    }
}

int Process::wait() {
    constexpr int kSignalStatus = 128;
    int status = 0;
    while (waitpid(child_, &status, 0) < 0 && errno == EINTR) {
    }
    child_ = -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : kSignalStatus + WTERMSIG(status);
}

}  // namespace psx::files
