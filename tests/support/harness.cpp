#include "tests/support/harness.hpp"

#include <fmt/format.h>
#include <cstdlib>
#include <stdexcept>

#include "platform/files/file_io.hpp"
#include "platform/files/process.hpp"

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
    files::Process process(command, {.output = capture / "out", .errors = capture / "err"});
    const int status = process.wait();
    const auto captured = [&](const char* name) {
        const files::Bytes bytes = files::read_file(capture / name, kMaxOutput);
        return std::string(bytes.begin(), bytes.end());
    };
    return {.status = status, .out = captured("out"), .err = captured("err")};
}

std::string psxworld_path() {
    const char* const other = std::getenv("PSXWORLD_PROGRAM");
    return other != nullptr ? other : (binary_dir() / "bin" / "psxworld").string();
}

Outcome psxworld(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), psxworld_path());
    return run(arguments);
}

}  // namespace psx::test
