// Runs the programs that check the machine from inside (programs/checks.hpp), on the machine and in Mednafen.
#include <fmt/format.h>

#include "platform/program/loader.hpp"
#include "tests/console/needs.hpp"
#include "tests/machine/test_programs.hpp"
#include "tests/support/catch.hpp"

namespace psx::test {
namespace {

constexpr int kFramesForChecks = 200;

/// The number of checks, after making sure that none failed.
std::uint32_t passed_checks(const std::vector<std::uint32_t>& report) {
    REQUIRE_FALSE(report.empty());
    for (std::size_t i = 1; i + 2 < report.size(); i += 3) {
        FAIL_CHECK(fmt::format("line {} gave {:X}h, and {:X}h was expected", report[i], report[i + 1], report[i + 2]));
    }
    return report[0];
}

struct CheckRun {
    std::uint32_t checks = 0;
    std::string text;
};

CheckRun run_checks(const program::Settings& settings, machine::Pad pad = {}) {
    const program::LoadedProgram loaded = program::load_program(settings);
    machine::Machine machine(loaded.program, loaded.options);
    machine.set_pad(0, pad);
    const std::string tty = run_frames(machine, kFramesForChecks);
    INFO(fmt::format("at {:08X} {}", machine.registers().pc, machine.stop().value_or(machine::Stop()).cause));
    const auto reports = reports_in(tty, 'D');
    REQUIRE(reports.size() == 1);
    return {passed_checks(reports[0]), tty.substr(0, tty.find("\n@"))};
}

std::filesystem::path disc_of_file_checks(const TempDir& folder) {
    return write_test_disc(folder.path(), files::read_file(test_program_path("kernel_files.exe"), 1 << 20));
}

}  // namespace

TEST_CASE("the checks of the CPU and the devices pass, also with a timed GPU") {
    if (!have_test_programs()) {
        return;
    }
    const TempDir folder;
    const std::string name = GENERATE("cpu.exe", "devices.exe", "cdrom.exe", "cycle_model.exe");
    const bool timed = GENERATE(false, true);
    INFO(name);
    CHECK(run_checks({.program = test_program_path(name), .disc = disc_of_file_checks(folder), .timed_gpu = timed})
              .checks >= 20);
}

TEST_CASE("the checks that need no kernel pass in Mednafen too", "[unsanitized]") {
    if (!have_test_programs() || !console::have_console()) {
        return;
    }
    const TempDir folder;
    const std::string name = GENERATE("cpu.exe", "devices.exe", "cdrom.exe");
    INFO(name);
    const std::filesystem::path disc = disc_of_file_checks(folder);
    const console::Executable executable(test_program_path(name));
    console::Emulator mednafen({&executable, disc});
    const std::uint32_t checks = passed_checks(mednafen.evidence().words);
    CHECK(checks == run_checks({.program = test_program_path(name), .disc = disc}).checks);
}

TEST_CASE("the kernel's C library does what psx-spx says") {
    if (have_test_programs()) {
        CHECK(run_checks({test_program_path("kernel_library.exe")}).text ==
              "[  -12|ff  |00FF|007|-1|010| 1|  c|ab|9  |%]\nabc\tdefgh");
    }
}

TEST_CASE("the kernel's events, threads, timers, pads, cards and GPU calls do what psx-spx says") {
    if (have_test_programs()) {
        const machine::Pad pad = {machine::button::kStart | machine::button::kCross};
        CHECK(run_checks({test_program_path("kernel_system.elf")}, pad).checks >= 90);
    }
}

TEST_CASE("the kernel boots a disc, and reads its files and programs") {
    if (have_test_programs()) {
        const TempDir folder;
        CHECK(run_checks({disc_of_file_checks(folder)}).checks >= 39);
    }
}

}  // namespace psx::test
