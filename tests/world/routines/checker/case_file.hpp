// Reading a file of cases, and checking one case.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tests/world/routines/checker/routine.hpp"

namespace psx::routines {

struct Case {
    std::size_t line = 0;
    Numbers numbers;
};

struct CaseFile {
    Routine routine;
    std::vector<Case> cases;
};

/// The routine is the one that the file is named after. Blank lines, and lines that start with '#', hold no case.
/// Throws if no routine has that name, if a word is not a number, or if the file has no case.
CaseFile read_case_file(const std::filesystem::path& path);

/// Runs the routine on a case. Returns how its results differ from the case's, or nothing if they are equal. Throws
/// BadCase.
std::optional<std::string> find_difference(const Routine& routine, const Numbers& numbers);

}  // namespace psx::routines
