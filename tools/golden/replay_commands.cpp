// psxworld gpu replay, gpu check
#include <fmt/format.h>
#include <memory>

#include <psxworld/golden/pictures/png.hpp>
#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/golden/recordings/recorder.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "golden/frames/frame_writer.hpp"
#include "golden/recordings/expectations.hpp"
#include "golden/recordings/vram_crc.hpp"
#include "platform/files/terminal.hpp"
#include "platform/runtime/scenario.hpp"
#include "tools/golden/commands.hpp"

namespace psx::cli {
namespace {

struct ReplayArguments {
    std::filesystem::path file, animation;
    std::optional<std::filesystem::path> vram, frames, dump;
    bool duckstation = false;
    RasterizerArgument rasterizer;
};

ExitStatus replay(const ReplayArguments& arguments) {
    golden::Player player(arguments.file, arguments.rasterizer.options());
    std::unique_ptr<golden::Recorder> recorder;
    if (arguments.dump) {
        const auto magic = arguments.duckstation ? golden::DumpMagic::kDuckStation : golden::DumpMagic::kStandard;
        recorder = std::make_unique<golden::Recorder>(player.gpu(), *arguments.dump, magic);
    }
    golden::FrameWriter writer(arguments.animation);
    const auto shoot = [&](std::int64_t frame) {
        if (arguments.frames || writer.animates()) {
            writer.add(
                golden::display_picture(player.gpu()), {.pal = player.gpu().display_registers().mode.pal()},
                arguments.frames ? *arguments.frames / runtime::shot_name(static_cast<std::uint32_t>(frame)) : "");
        }
    };

    files::Progress progress("replay", 0, "frames");
    while (const golden::Step* step = player.next()) {
        player.run(*step);
        if (step->kind == golden::Event::Kind::kFrame) {
            shoot(step->frame);
            progress.advance();
        }
    }
    const std::int64_t frames = player.steps().frames();
    if (frames == 0) {
        shoot(0);
    }
    writer.finish();
    if (arguments.vram) {
        golden::write_png(*arguments.vram, golden::vram_picture(player.gpu().vram()));
    }
    if (recorder) {
        recorder->finish();
    }
    if (!player.steps().warning().empty()) {
        files::print_warning(player.steps().warning());
    }
    files::print_lines(golden::frames_and_crc_line(frames, player.gpu().vram()));
    return ExitStatus::kFine;
}

struct StreamCheckArguments {
    std::vector<std::filesystem::path> files;
    RasterizerArgument rasterizer;
};

ExitStatus check_streams(const StreamCheckArguments& arguments) {
    // A slip in a later file is reported before any work. A pipe can be read only once.
    for (const std::filesystem::path& file : std::span(arguments.files).subspan(1)) {
        if (!std::filesystem::is_other(file)) {
            for (golden::StepReader steps(file); steps.next() != nullptr;) {
            }
        }
    }
    files::Progress progress("checking", arguments.files.size(), "files");
    std::int64_t passed = 0;
    std::int64_t failed = 0;
    for (const std::filesystem::path& file : arguments.files) {
        const golden::ExpectationResult result = golden::check_expectations(file, arguments.rasterizer.options());
        if (!result.remark.empty()) {
            files::print_warning(result.remark);
        }
        if (result.passed + result.failed == 0) {
            throw files::InputError(file.string(), fmt::format("nothing to check: no expect line, and no picture {}",
                                                               golden::picture_beside(file).string()));
        }
        for (const std::string& mismatch : result.mismatches) {
            files::print_lines(fmt::format("FAIL {}: {}\n", file.string(), mismatch));
        }
        passed += result.passed;
        failed += result.failed;
        progress.advance();
    }
    files::print_lines(fmt::format("{} passed, {} failed\n", passed, failed));
    return status_of(failed == 0);
}

}  // namespace

void add_replay_commands(Command& gpu) {
    auto played = std::make_shared<ReplayArguments>();
    Command play = gpu.command("replay", "Run a stream or a dump");
    play.input("FILE", played->file, "A .gpu stream or .psxgpu dump, plain, .zst or .xz").required();
    play.output_file("--vram", played->vram, "Write VRAM as it is at the end").endings({".png"}).value_name("OUT.png");
    play.output_folder("--frames", played->frames, "Write the screen after each frame");
    play.output_file("--animation", played->animation, "Write every frame into one animated PNG")
        .endings({".png", ".apng"});
    play.output_file("--dump", played->dump, "Record it anew; the name gives the format")
        .endings({".psxgpu", ".gpu", ".zst", ".xz"});
    play.flag("--duckstation", played->duckstation, "Give that dump the magic that DuckStation opens");
    played->rasterizer.add_to(play);
    play.runs([played] { return replay(*played); });

    auto checked = std::make_shared<StreamCheckArguments>();
    Command check = gpu.command("check", "Check expect lines, and VRAM against NAME.png beside the stream");
    check.input("FILE", checked->files, "Streams or dumps").required();
    checked->rasterizer.add_to(check);
    check.runs([checked] { return check_streams(*checked); });
}

}  // namespace psx::cli
