// Programs whose VRAM and text were recorded in Beetle PSX with OpenBIOS.
#include <fmt/format.h>

#include <sstream>

#include "golden/recordings/vram_crc.hpp"
#include "platform/files/file_io.hpp"
#include "tests/machine/test_programs.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

namespace psx::test {
namespace {

/// The text is a JSON string whose only escape is \n.
std::string quoted_text_in(const std::string& line) {
    const std::size_t quote = line.find('"');
    std::string text = quote == std::string::npos ? "" : line.substr(quote + 1, line.rfind('"') - quote - 1);
    for (std::size_t at = 0; (at = text.find("\\n", at)) != std::string::npos;) {
        text.replace(at, 2, "\n");
    }
    return text;
}

}  // namespace

TEST_CASE("the shared executables give their CRCs and text") {
    if (!have_shared()) {
        return;
    }
    const std::filesystem::path folder = shared_dir() / "emulated/executables";
    std::istringstream lines(files::read_text(folder / "expected.txt", 1 << 20));
    int programs = 0;
    for (std::string line; std::getline(lines, line);) {
        std::string name, crc;
        if (line.starts_with('#') || !(std::istringstream(line) >> name >> crc)) {
            continue;
        }
        INFO(name);
        machine::Machine machine(machine::read_executable(files::read_file(folder / name, machine::kRamBytes)));
        CHECK(run_frames(machine, 60) == quoted_text_in(line));
        CHECK(fmt::format("{:08x}", golden::vram_crc(machine.gpu().vram())) == crc);
        ++programs;
    }
    CHECK(programs >= 4);
}

}  // namespace psx::test
