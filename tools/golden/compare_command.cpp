// psxworld compare
#include <memory>

#include "golden/pictures/compare_files.hpp"
#include "platform/files/file_io.hpp"
#include "platform/files/terminal.hpp"
#include "tools/golden/commands.hpp"

namespace psx::cli {
namespace {

struct CompareArguments {
    std::filesystem::path first, second;
    std::optional<std::filesystem::path> diff;
    bool overlap_only = false;
};

ExitStatus compare_files(const CompareArguments& arguments) {
    const golden::FileComparison comparison = golden::compare_png_files(
        arguments.first, arguments.second,
        {.overlap_only = arguments.overlap_only, .want_difference = arguments.diff.has_value()});
    for (const std::string& warning : comparison.warnings) {
        files::print_warning(warning);
    }
    if (arguments.diff) {
        files::write_file(*arguments.diff, comparison.difference_png);
    }
    files::print_lines(comparison.report);
    return status_of(comparison.passed);
}

}  // namespace

void add_compare_command(Command& program) {
    auto arguments = std::make_shared<CompareArguments>();
    Command compare = program.command("compare", "Compare two pictures exactly");
    compare.input("A", arguments->first, "A PNG, ours or an emulator's screenshot").required();
    compare.input("B", arguments->second, "Another").required();
    compare.output_file("--diff", arguments->diff, "Write a picture with the differences in magenta")
        .endings({".png"})
        .value_name("OUT.png");
    compare.flag("--overlap", arguments->overlap_only,
                 "Pass if the pixels that both pictures show are equal, whatever a screenshot adds or cuts off");
    compare.runs([arguments] { return compare_files(*arguments); });
}

}  // namespace psx::cli
