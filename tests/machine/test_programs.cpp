#include "tests/machine/test_programs.hpp"

#include <cstring>
#include <sstream>

#include "platform/files/file_io.hpp"
#include "platform/ps1/protocol/executable.hpp"
#include "platform/ps1/protocol/reports.hpp"
#include "tests/support/harness.hpp"
#include "tools/console/disc_image.hpp"

namespace psx::test {

std::filesystem::path test_program_path(std::string_view name) { return binary_dir() / "test_programs" / name; }

bool have_test_programs() {
    return have(std::filesystem::exists(test_program_path("square.exe")),
                "the test programs, which g++-mipsel-linux-gnu builds");
}

machine::Program test_program(std::string_view name) {
    return machine::read_executable(files::read_file(test_program_path(name), machine::kRamBytes));
}

std::filesystem::path write_test_disc(const std::filesystem::path& folder, std::span<const std::uint8_t> main) {
    const std::string settings =
        "boot = cdrom:\\main.exe;1 first second\r\nTCB=6\r\n\r\nEVENT = 12\r\nSTACK = 801E0000\r\n";
    files::Bytes data(5000);
    for (std::size_t i = 0; i < data.size(); ++i) {
        data[i] = static_cast<std::uint8_t>(i % 251);
    }
    console::write_disc_image(
        folder / "test.cue",
        {console::DiscEntry::of("CHILD.EXE", files::read_file(test_program_path("child.exe"), 1 << 20)),
         console::DiscEntry::of("DATA.BIN", data), console::DiscEntry::of("MAIN.EXE", {main.begin(), main.end()}),
         console::DiscEntry::of("SYSTEM.CNF", {settings.begin(), settings.end()})});
    return folder / "test.cue";
}

std::vector<std::uint8_t> executable_of(std::span<const std::uint32_t> code) {
    ps1::ExecutableHeader header{};
    header.magic = ps1::ExecutableHeader::kMagic;
    header.entry = header.load_address = kCodeAddress;
    header.body_bytes = static_cast<std::uint32_t>(code.size_bytes());
    std::vector<std::uint8_t> file(sizeof header + code.size_bytes());
    std::memcpy(file.data(), &header, sizeof header);
    std::memcpy(&file[sizeof header], code.data(), code.size_bytes());
    return file;
}

std::string run_frames(machine::Machine& machine, int frames) {
    for (int frame = 0; frame < frames && machine.run_frame(); ++frame) {
    }
    return machine.take_tty();
}

std::vector<std::vector<std::uint32_t>> reports_in(const std::string& tty, char kind) {
    std::vector<std::vector<std::uint32_t>> reports;
    std::istringstream lines(tty);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(std::string{ps1::kReportMark, kind})) {
            std::istringstream words(line.substr(2));
            reports.emplace_back();
            for (std::uint32_t word = 0; words >> std::hex >> word;) {
                reports.back().push_back(word);
            }
        }
    }
    return reports;
}

bool same_state(const machine::Machine& first, const machine::Machine& second) {
    return first.clock() == second.clock() && first.registers() == second.registers() &&
           std::memcmp(first.ram().data(), second.ram().data(), machine::kRamBytes) == 0 &&
           first.gpu().vram() == second.gpu().vram();
}

}  // namespace psx::test
