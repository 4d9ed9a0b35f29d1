// psxworld gpu diff
#include <fmt/format.h>
#include <memory>

#include <psxworld/golden/recordings/recorder.hpp>
#include "golden/recordings/changed_frames.hpp"
#include "golden/recordings/diff.hpp"
#include "platform/files/terminal.hpp"
#include "tools/golden/commands.hpp"
#include "tools/golden/frame_input.hpp"

namespace psx::cli {
namespace {

struct DiffArguments {
    std::filesystem::path first, second;
    bool all = false;
    std::size_t most_shown = golden::ChangeListing().most_shown;
    GameArguments game;
};

/// The search for the first difference goes back and forth, so a scenario is recorded for it. An empty frame 0 keeps
/// the scenario's own numbers.
golden::DiffSide side_of(const FrameInput& input, const std::string& label, const files::ScratchFolder& scratch,
                         bool add_frame_0) {
    if (input.scenario() == nullptr) {
        return {input.path(), label};
    }
    const std::filesystem::path path = scratch / (label + ".psxgpu.zst");
    const std::unique_ptr<golden::FrameSource> source = input.open();
    golden::Recorder recorder(source->gpu(), path);
    if (add_frame_0) {
        source->gpu().vblank();
    }
    for (files::Progress progress("diff", input.scenario()->frames, "frames"); source->run_frame();) {
        progress.advance();
    }
    recorder.finish();
    return {path, label, false};
}

ExitStatus diff_inputs(const FrameInput& first, const FrameInput& second, const DiffArguments& arguments) {
    const files::ScratchFolder scratch;
    const bool both_scenarios = first.scenario() != nullptr && second.scenario() != nullptr;
    const golden::RecordingDiff diff = golden::diff_recordings(side_of(first, "A", scratch, both_scenarios),
                                                               side_of(second, "B", scratch, both_scenarios));
    fmt::print("{}\n", diff.report);
    if (diff.same) {
        return ExitStatus::kFine;
    }
    const golden::ChangeListing listing{std::max<std::int64_t>(diff.frame - (both_scenarios ? 1 : 0), 0),
                                        arguments.all ? golden::FrameRange::kEnd : 1, arguments.most_shown};
    const golden::ChangeCount count = golden::list_changed_frames(
        *first.open(), *second.open(), listing, [](const std::string& text) { fmt::print("{}\n", text); });
    if (arguments.all) {
        fmt::print("primitives differ in {} of the {} frames that both have from there on\n", count.changed,
                   count.compared);
    }
    return ExitStatus::kCheckFailed;
}

}  // namespace

void add_diff_command(Command& gpu) {
    auto asked = std::make_shared<DiffArguments>();
    Command command = gpu.command("diff", "Find where two recordings or scenarios draw differently, and what changed");
    command.input("A", asked->first, "A stream, a dump or a scenario").required();
    command.input("B", asked->second, "Another").required();
    command.flag("--all", asked->all, "Go on past the first difference, and list the changes of every frame");
    command.option("--top", asked->most_shown, "How many changes of a frame to show in full; 10 unless given")
        .between(0, 1'000'000)
        .value_name("N");
    asked->game.add_to(command);
    command.runs([asked] {
        const FrameInput first(asked->first, asked->game), second(asked->second, asked->game);
        return first.run([&] { return second.run([&] { return diff_inputs(first, second, *asked); }); });
    });
}

}  // namespace psx::cli
