// psxworld play
#include <fmt/format.h>

#include <memory>
#include <stdexcept>

#include "platform/fbdev/fbdev.hpp"
#include "platform/files/file_io.hpp"
#include "tools/game_options/game_options.hpp"
#include "tools/world/commands.hpp"
#include "tools/world/live_play.hpp"
#include "tools/world/start_arguments.hpp"

#ifdef PSXWORLD_HAS_SDL
#include "platform/sdl/window.hpp"
#endif

namespace psx::cli {
namespace {

struct PlayArguments {
    GameArguments game;
    StartArguments start;
    std::string display = "sdl";
    int scale = 3;
    bool fullscreen = false;
    fbdev::Options framebuffer;
    std::filesystem::path record, shots = ".";
    int frames = 0;
};

std::unique_ptr<display::Display> open_display(const PlayArguments& arguments) {
    if (arguments.display == "fbdev") {
        return fbdev::open(arguments.framebuffer);
    }
#ifdef PSXWORLD_HAS_SDL
    return sdl::open_window({arguments.scale, arguments.fullscreen});
#else
    throw std::runtime_error("this build has no SDL2 window: use --display fbdev, or install SDL2 and build again");
#endif
}

std::filesystem::path write_new_save(const StartArguments& start, const world::SaveData& save) {
    const bool fresh = start.save.empty();
    std::filesystem::path path = game::unused_save_path(fresh ? "psxworld.sav" : start.save);
    (fresh ? game::SaveFile::blank() : game::SaveFile(start.save)).write_new(path, save, start.save_choice());
    return path;
}

ExitStatus play(const PlayArguments& arguments) {
    const world::Start start = arguments.start.to_play(arguments.game.is_demo());
    const game::Game game = arguments.game.open();
    runtime::Session session(game, start);
    Timeline timeline(session, start);
    const auto finish_recording = [&] {
        if (!arguments.record.empty()) {
            files::write_file(arguments.record, runtime::format_scenario(timeline.recording()));
            fmt::print("wrote {}\n", arguments.record.string());
        }
    };

    std::unique_ptr<display::Display> display = open_display(arguments);
    for (const display::HelpLine& line : display::keyboard_help()) {
        fmt::print("  {:<11}{}\n", line.keys, line.meaning);
    }
    fmt::print("drawing with {}\n", session.gpu().instruction_set());
    try {
        play_live(session, timeline, *display,
                  {arguments.shots, static_cast<std::uint32_t>(arguments.frames),
                   [&](const world::SaveData& save) { return write_new_save(arguments.start, save); }});
    } catch (...) {
        finish_recording();
        throw;
    }
    finish_recording();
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
    command.option("--display", arguments->display, "A window, or the Linux framebuffer").one_of({"sdl", "fbdev"});
    command.option("--scale", arguments->scale, "sdl: the window's size, in pixels to a pixel").between(1, 16);
    command.flag("--fullscreen", arguments->fullscreen, "sdl: fill the screen");
    command.input("--fb", arguments->framebuffer.device, "fbdev: the device").value_name("FILE");
    command.option("--fb-layout", arguments->framebuffer.layout, "fbdev: for a device that cannot be asked")
        .value_name("WxH:FORMAT[:PITCH]");
    command.input("--input", arguments->framebuffer.inputs, "fbdev: an evdev keyboard or pad").value_name("FILE");
    command.handles_signals();
    command.runs([arguments] { return play(*arguments); });
}

}  // namespace psx::cli
