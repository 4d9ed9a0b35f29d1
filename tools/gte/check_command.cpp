// psxworld gte check
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "platform/files/terminal.hpp"
#include "tools/cli/command.hpp"
#include "tools/gte/vectors.hpp"

namespace psx::cli {
namespace {

void print_mismatch(const std::filesystem::path& path, const std::string& name, const gte::VectorMismatch& mismatch) {
    const gte::VectorStep& step = mismatch.expectation;
    files::print_lines(fmt::format("FAIL {}: line {}: {}: register {} ({}) is {:08X}, expected {:08X}{}\n",
                                   path.string(), step.line, name, gte::number(step.reg), gte::register_name(step.reg),
                                   mismatch.actual, step.value,
                                   step.mask == 0xFFFFFFFF ? "" : fmt::format(" in the bits {:08X}", step.mask)));
}

ExitStatus check_vector_files(const std::vector<std::filesystem::path>& paths) {
    std::size_t passed = 0;
    std::size_t failed = 0;
    std::vector<std::vector<gte::VectorCase>> cases(paths.size());
    std::ranges::transform(paths, cases.begin(), gte::read_vectors);
    for (std::size_t i = 0; i < paths.size(); ++i) {
        for (const gte::VectorCase& vector_case : cases[i]) {
            const std::vector<gte::VectorMismatch> mismatches = gte::run_case(vector_case);
            for (const gte::VectorMismatch& mismatch : mismatches) {
                print_mismatch(paths[i], vector_case.name, mismatch);
            }
            ++(mismatches.empty() ? passed : failed);
        }
    }
    fmt::print("{} passed, {} failed\n", passed, failed);
    return status_of(failed == 0);
}

}  // namespace

void add_gte_vectors_commands(Command& program) {
    auto paths = std::make_shared<std::vector<std::filesystem::path>>();
    Command check = program.group("gte", "The geometry coprocessor").command("check", "Run files of register vectors");
    check.input("FILE", *paths, "Cases made of write, op and expect lines").required();
    check.runs([paths] { return check_vector_files(*paths); });
}

}  // namespace psx::cli
