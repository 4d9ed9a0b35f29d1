// What tests need from the machine: optional inputs, scratch folders, and running programs.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "platform/files/folders.hpp"
#include "tests/support/locations.hpp"

namespace psx::test {

/// Returns `present`. If it is false the test is reported as skipped for want of `what`, and should return; with
/// PSXWORLD_REQUIRE_ALL set, as in CI, that is a failure.
[[nodiscard]] bool have(bool present, std::string_view what);
/// The same, for shared_dir().
[[nodiscard]] bool have_shared();

using TempDir = files::ScratchFolder;

struct Outcome {
    int status = 0;  ///< 128 + the signal if one ended the program
    std::string out;
    std::string err;
};

/// Runs a program, found on PATH, without a shell.
Outcome run(const std::vector<std::string>& command);
/// This build's psxworld, or the program that PSXWORLD_PROGRAM names, to try the tests on another build.
std::string psxworld_path();
/// Runs that program.
Outcome psxworld(std::vector<std::string> arguments);

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace psx::test
