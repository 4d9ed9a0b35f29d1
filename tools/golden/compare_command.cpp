// psxworld compare
#include <fmt/core.h>
#include <memory>

#include <psxworld/golden/pictures/compare.hpp>
#include <psxworld/golden/pictures/png.hpp>
#include "platform/files/file_io.hpp"
#include "tools/golden/commands.hpp"

namespace psx::cli {
namespace {

struct CompareArguments {
    std::filesystem::path first, second;
    std::optional<std::filesystem::path> diff;
};

ExitStatus compare_files(const CompareArguments& arguments) {
    const golden::Picture first = golden::read_png(arguments.first);
    const golden::Picture second = golden::read_png(arguments.second);
    const golden::Comparison comparison = golden::compare(first, second, {"A", "B"});
    if (arguments.diff) {
        golden::write_png(*arguments.diff, golden::difference_picture(first, second));
    }
    fmt::print("{}\n", comparison.summary);
    return status_of(comparison.matches());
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
    compare.runs([arguments] { return compare_files(*arguments); });
}

}  // namespace psx::cli
