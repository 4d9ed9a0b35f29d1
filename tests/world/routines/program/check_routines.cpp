// check_routines FILE...
//
// Runs files of cases from the game's decompiled routines through our code. Prints each case that fails, and ends with
// "N passed, N failed". The exit status is 0 if all passed, 1 if any failed, and 2 for a file that cannot be used.
#include <fmt/format.h>

#include <cstdio>
#include <exception>

#include "tests/world/routines/checker/case_file.hpp"

namespace psx::routines {
namespace {

struct Tally {
    std::size_t passed = 0, failed = 0;
};

void check_file(const char* path, Tally& tally) {
    const CaseFile file = read_case_file(path);
    for (const Case& each : file.cases) {
        try {
            if (const std::optional<std::string> difference = find_difference(file.routine, each.numbers)) {
                fmt::print("{}:{}: {}\n", path, each.line, *difference);
                ++tally.failed;
            } else {
                ++tally.passed;
            }
        } catch (const BadCase& error) {
            throw std::runtime_error(fmt::format("{}:{}: {}", path, each.line, error.what()));
        }
    }
}

}  // namespace
}  // namespace psx::routines

int main(int argc, char** argv) try {
    if (argc < 2) {
        throw std::runtime_error("name at least one file of cases: check_routines FILE...");
    }
    psx::routines::Tally tally;
    for (int i = 1; i < argc; ++i) {
        psx::routines::check_file(argv[i], tally);
    }
    fmt::print("{} passed, {} failed\n", tally.passed, tally.failed);
    return tally.failed == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "check_routines: %s\n", error.what());
    return 2;
}
