// psxworld play
#include <fmt/format.h>

#include <csignal>
#include <memory>
#include <stdexcept>

#include "platform/display/quit_signals.hpp"
#include "platform/files/file_io.hpp"
#include "platform/files/terminal.hpp"
#include "tools/cli/command.hpp"
#include "tools/display_options/display_options.hpp"
#include "tools/game_options/game_options.hpp"
#include "tools/world/live_play.hpp"
#include "tools/world/start_arguments.hpp"

namespace psx::cli {
namespace {

struct PlayArguments {
    GameArguments game;
    StartArguments start;
    DisplayArguments display;
    std::filesystem::path record, shots = ".";
    int frames = 0;
};

std::filesystem::path write_new_save(const StartArguments& start, const world::SaveData& save) {
    const bool fresh = start.save.empty();
    std::filesystem::path path = game::unused_save_path(fresh ? "psxworld.sav" : start.save);
    (fresh ? game::SaveFile::blank() : game::SaveFile(start.save)).write_new(path, save, start.save_choice());
    return path;
}

void write_recording(const std::filesystem::path& path, const Timeline& timeline) {
    files::write_file(path, runtime::format_scenario(timeline.recording()));
    files::print_lines(fmt::format("wrote {}\n", path.string()));
}

/// Returns with the display closed and the recording written.
void play_and_record(const PlayArguments& arguments) {
    if (!arguments.start.ram.empty() && !arguments.record.empty()) {
        throw std::invalid_argument("--record cannot go with --ram, because a scenario cannot hold an image of RAM");
    }
    const display::KeyBindings bindings = arguments.display.bindings();
    const world::Start start = arguments.start.to_play(arguments.game.is_demo());
    GameWatcher watcher(arguments.game, arguments.record);
    // No scenario can replay a reload or a teleport, so the run until then is kept as a numbered file.
    LiveWorld live(watcher.open(), start, [&](const Timeline& ended) {
        if (!arguments.record.empty()) {
            write_recording(game::unused_save_path(arguments.record), ended);
        }
    });
    arguments.start.resume(live.session());

    const display::QuitSignals signals;
    const std::unique_ptr<display::Display> display =
        arguments.display.open(bindings, world::kScreenWidth, world::kScreenHeight);
    const KeyHelp help(bindings, *display);
    for (const HelpLine& line : help.lines) {
        files::print_lines(fmt::format("  {:<10} {}\n", line.keys, line.meaning));
    }
    files::print_lines(fmt::format("drawing with {}\n", live.session().gpu().instruction_set()));
    const auto finish_recording = [&] {
        if (!arguments.record.empty()) {
            write_recording(arguments.record, live.timeline());
        }
    };
    try {
        play_live(live, watcher, *display, help,
                  {arguments.shots, static_cast<std::uint32_t>(arguments.frames),
                   [&](const world::SaveData& save) { return write_new_save(arguments.start, save); }});
    } catch (...) {
        finish_recording();
        throw;
    }
    finish_recording();
}

ExitStatus play(const PlayArguments& arguments) {
    play_and_record(arguments);
    // For a window, Ctrl-C and `kill` are the same as its close button.
    const int signal = display::QuitSignals::received();
    if (arguments.display.kind == "fbdev" || (signal != SIGINT && signal != SIGTERM)) {
        display::QuitSignals::pass_on();
    }
    return ExitStatus::kFine;
}

}  // namespace

void add_play_command(Command& program) {
    auto arguments = std::make_shared<PlayArguments>();
    Command command = program.command("play", "Play the world");
    arguments->game.add_to(command);
    arguments->start.add_to(command);
    command.output_file("--record", arguments->record, "Write the run as a scenario").endings({".toml"});
    command.output_folder("--shots", arguments->shots, "Where screenshots go");
    command.option("--frames", arguments->frames, "Quit after this many frames")
        .between(1, runtime::kMaxScenarioFrames);
    arguments->display.add_to(command);
    command.handles_signals();
    command.runs([arguments] { return play(*arguments); });
}

}  // namespace psx::cli
