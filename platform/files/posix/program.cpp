#include <fcntl.h>
#include <unistd.h>
#include <cstdlib>

#include "platform/files/system.hpp"

namespace psx::files::os {

void prepare_standard_streams() {
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        // open() gives the lowest free number. Writing to a file that is open for reading still fails, as it should.
        if (fcntl(descriptor, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
}

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

bool has_own_terminal() { return false; }

std::vector<std::string> arguments(int argc, char** argv) { return {argv + 1, argv + argc}; }

std::filesystem::path program_file() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::optional<std::filesystem::path> path_variable(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? std::optional<std::filesystem::path>(value) : std::nullopt;
}

std::optional<std::filesystem::path> registered_path(const char* /*key*/, const char* /*name*/) { return std::nullopt; }

}  // namespace psx::files::os
