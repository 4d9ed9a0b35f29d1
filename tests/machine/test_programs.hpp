// The programs of tests/machine/programs, and other programs for the tests to run.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <psxworld/machine/machine.hpp>

namespace psx::test {

/// As have(): whether the cross compiler has built them.
[[nodiscard]] bool have_test_programs();
/// `name` is such as "square.exe" or "square.elf".
std::filesystem::path test_program_path(std::string_view name);
machine::Program test_program(std::string_view name);

/// Writes a disc that boots `main`, and has CHILD.EXE and DATA.BIN on it. Returns its cue sheet.
std::filesystem::path write_test_disc(const std::filesystem::path& folder, std::span<const std::uint8_t> main);

inline constexpr std::uint32_t kCodeAddress = 0x80010000;
/// A PS-EXE of these instructions, at kCodeAddress.
std::vector<std::uint8_t> executable_of(std::span<const std::uint32_t> code);

/// Runs until the program stops, or for so many frames. Returns what it printed.
std::string run_frames(machine::Machine& machine, int frames);

/// The words of each line that is a report of this kind (platform/ps1/protocol/reports.hpp).
std::vector<std::vector<std::uint32_t>> reports_in(const std::string& tty, char kind);

/// Whether the clock, the registers, RAM and VRAM are the same.
bool same_state(const machine::Machine& first, const machine::Machine& second);

}  // namespace psx::test
