// psxworld gpu lint
#include <fmt/format.h>
#include <array>
#include <memory>

#include "golden/recordings/warnings.hpp"
#include "platform/files/terminal.hpp"
#include "tools/golden/commands.hpp"
#include "tools/golden/frame_input.hpp"

namespace psx::cli {
namespace {

struct LintArguments {
    std::filesystem::path file;
    FrameRangeArguments frames;
    std::int64_t most_shown = 5;
    bool strict = false;
    GameArguments game;
};

ExitStatus lint(const FrameInput& input, const LintArguments& arguments) {
    const golden::FrameRange range = arguments.frames.in(input);
    std::array<std::int64_t, golden::Warning::kKinds> counts{};
    std::int64_t total = 0, frames = 0;
    files::Progress progress("lint", 0, "frames");
    const auto report = [&](const golden::Warning& warning) {
        ++total;
        if (++counts.at(static_cast<std::size_t>(warning.kind)) <= arguments.most_shown) {
            files::print_lines(fmt::format("warning: {}: {}\n    {}\n    {}\n", golden::text_of(warning.kind).name,
                                           warning.command.name(), warning.command.description(), warning.detail));
        }
    };
    golden::find_warnings(*input.open(), range, report, [&](std::int64_t /*frame*/) {
        ++frames;
        progress.advance();
    });
    for (std::size_t kind = 0; kind < counts.size(); ++kind) {
        if (counts[kind] > 0) {
            const golden::WarningKindText text = golden::text_of(static_cast<golden::Warning::Kind>(kind));
            files::print_lines(fmt::format("{} x {}: {}\n", counts[kind], text.name, text.advice));
        }
    }
    files::print_lines(fmt::format("{} {} in {} {}\n", total, total == 1 ? "warning" : "warnings", frames,
                                   frames == 1 ? "frame" : "frames"));
    return status_of(total == 0 || !arguments.strict);
}

}  // namespace

void add_lint_command(Command& gpu) {
    auto asked = std::make_shared<LintArguments>();
    Command command = gpu.command("lint", "Warn of what emulators forgive and consoles do not");
    command.input("FILE", asked->file, "A stream, a dump or a scenario").required();
    asked->frames.add_to(command);
    command.option("--top", asked->most_shown, "How many warnings of each kind to show in full; 5 unless given")
        .between(0, 1'000'000'000)
        .value_name("N");
    command.flag("--strict", asked->strict, "Exit with 1 if there is any warning");
    asked->game.add_to(command);
    command.runs([asked] {
        const FrameInput input(asked->file, asked->game);
        return input.run([&] { return lint(input, *asked); });
    });
}

}  // namespace psx::cli
