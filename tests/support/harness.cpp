#include "tests/support/harness.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <cstdlib>
#include <stdexcept>

#include "platform/files/file_io.hpp"

namespace psx::test {

bool have(bool present, std::string_view what) {
    if (!present) {
        if (std::getenv("PSXWORLD_REQUIRE_ALL") != nullptr) {
            throw std::runtime_error(fmt::format("this test needs {}", what));
        }
        fmt::print("SKIPPED: this test needs {}\n", what);
    }
    return present;
}

bool have_shared() {
    return have(std::filesystem::exists(shared_dir() / "hardware"), "the console captures in " + shared_dir().string());
}

Outcome run(const std::vector<std::string>& command) {
    constexpr std::uint64_t kMaxOutput = 1U << 28;
    const TempDir capture;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (capture / "out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (capture / "err").c_str(), O_WRONLY | O_CREAT, 0600);
    std::vector<char*> argv(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) {
        argv[i] = const_cast<char*>(command[i].c_str());
    }
    pid_t child = 0;
    const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    if (error != 0 || waitpid(child, &status, 0) != child) {
        throw std::runtime_error("cannot run " + command.front());
    }
    return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            .out = files::read_text(capture / "out", kMaxOutput),
            .err = files::read_text(capture / "err", kMaxOutput)};
}

Outcome psxworld(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), (binary_dir() / "bin" / "psxworld").string());
    return run(arguments);
}

}  // namespace psx::test
