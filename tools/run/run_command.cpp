// psxworld run
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include <psxworld/gpu/scan_out.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "platform/display/frame_pacer.hpp"
#include "platform/display/quit_signals.hpp"
#include "platform/files/destination.hpp"
#include "platform/files/file_io.hpp"
#include "platform/files/words.hpp"
#include "tools/cli/all_commands.hpp"
#include "tools/display_options/display_options.hpp"
#include "tools/game_options/places.hpp"
#include "tools/game_options/rasterizer_argument.hpp"
#include "tools/run/program_run.hpp"

namespace psx::cli {
namespace {

/// With no --frames a program runs until it exits, but for no longer than ten minutes of a console's time.
constexpr std::uint32_t kFramesToWaitForExit = 36'000;

struct RunArguments {
    std::filesystem::path program, disc, bios, symbols, record;
    std::optional<std::uint32_t> frames, interval;
    std::vector<std::uint32_t> shots;
    std::vector<std::string> pads;
    std::string region, controller;
    bool timed = false, window = false, no_idle_skip = false;
    RunOutputs outputs;
    RasterizerArgument rasterizer;
    DisplayArguments display;

    bool names_scenario() const { return files::lower_case(program.extension().string()) == ".toml"; }
};

/// "30-60=up cross" means what the line 30-60 = "up cross" means in a scenario's [input].
std::vector<runtime::PadRun> parse_pad_option(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || text.find_first_of("'\n") != std::string::npos) {
        throw files::InputError("--pad " + text, "write the frames, = and the buttons, as in --pad \"30-60=up cross\"");
    }
    try {
        const std::string line = fmt::format("[input]\n'{}' = '{}'\n", text.substr(0, equals), text.substr(equals + 1));
        return runtime::parse_scenario(line, "", {}).pads.runs();
    } catch (const files::InputError& error) {
        throw files::InputError("--pad " + text, error.cause());
    }
}

template <class Enum>
void choose(Enum& setting, std::span<const std::string_view> names, const std::string& name) {
    if (!name.empty()) {
        setting = static_cast<Enum>(std::ranges::find(names, name) - names.begin());
    }
}

program::Settings settings_of(const RunArguments& arguments, program::Settings settings) {
    settings.disc = arguments.disc.empty() ? settings.disc : arguments.disc;
    settings.bios = arguments.bios.empty() ? settings.bios : arguments.bios;
    settings.symbols = arguments.symbols.empty() ? settings.symbols : arguments.symbols;
    choose(settings.region, program::kRegionNames, arguments.region);
    choose(settings.controller, program::kControllerNames, arguments.controller);
    settings.timed_gpu = settings.timed_gpu || arguments.timed;
    return settings;
}

/// The scenario that the command line amounts to. Options override a scenario file.
runtime::Scenario scenario_of(const RunArguments& arguments) {
    runtime::Scenario scenario =
        arguments.names_scenario() ? runtime::load_scenario(arguments.program, places()) : runtime::Scenario();
    if (arguments.names_scenario() && !scenario.program) {
        throw files::InputError(arguments.program.string(),
                                "this scenario names no program; `psxworld render` runs the world");
    }
    runtime::ScenarioProgram program = scenario.program.value_or(runtime::ScenarioProgram{{arguments.program}});
    program.settings = settings_of(arguments, program.settings);
    const std::uint32_t open_end = arguments.window ? runtime::kMaxScenarioFrames : kFramesToWaitForExit;
    scenario.frames =
        arguments.frames.value_or(arguments.names_scenario() && !arguments.window ? scenario.frames : open_end);
    if (!arguments.frames && !arguments.names_scenario() && !arguments.window) {
        program.exit_code = 0;
    }
    std::vector<runtime::PadRun> runs = scenario.pads.runs();
    for (const std::string& text : arguments.pads) {
        for (const runtime::PadRun& run : parse_pad_option(text)) {
            if (run.first > scenario.frames) {
                throw files::InputError("--pad " + text, fmt::format("the run has only {} frames", scenario.frames));
            }
            runs.push_back(run);
        }
    }
    scenario.pads = runtime::PadTrack(runs);
    if (const std::string fault = runtime::pad_fault(scenario.pads, program.settings.controller); !fault.empty()) {
        throw files::InputError("--controller", fault);
    }
    for (const std::uint32_t shot : arguments.shots) {
        if (shot > scenario.frames) {
            throw files::InputError(fmt::format("--shot {}", shot),
                                    fmt::format("the run has only {} frames", scenario.frames));
        }
        scenario.shots.push_back(shot);
    }
    std::ranges::sort(scenario.shots);
    scenario.shots.erase(std::unique(scenario.shots.begin(), scenario.shots.end()), scenario.shots.end());
    scenario.program = program;
    return scenario;
}

RunOutputs outputs_of(const RunArguments& arguments, const runtime::Scenario& scenario) {
    RunOutputs outputs = arguments.outputs;
    if (outputs.frames_folder.empty() && outputs.every != 0) {
        throw files::InputError("--every", "it needs --out, the folder for the pictures");
    }
    if (outputs.frames_folder.empty() && arguments.record.empty() && !arguments.shots.empty()) {
        throw files::InputError("--shot", "it needs --out or --record");
    }
    if (arguments.interval && !arguments.timed) {
        throw files::InputError("--interval", "it needs --timed");
    }
    outputs.every = outputs.every == 0 && scenario.shots.empty() ? 1 : outputs.every;
    outputs.load_interval = arguments.timed ? arguments.interval.value_or(1) : 0;
    return outputs;
}

/// The scenario's input plays first, and then the player's is added to the scenario. So are the player's screenshots.
void play_in_window(ProgramRun& run, runtime::Scenario& scenario, const RunArguments& arguments) {
    using display::Hotkey;
    const std::unique_ptr<display::Display> display = arguments.display.open(arguments.display.bindings(), 320, 240);
    const std::uint32_t scripted = scenario.pads.runs().empty() ? 0 : scenario.pads.runs().back().last;
    const bool has_sticks = scenario.program && scenario.program->settings.controller == machine::Controller::kAnalog;
    const gpu::Gpu& gpu = run.session().machine().gpu();
    bool paused = false, goes_on = true;
    for (display::FramePacer pacer; goes_on && run.session().frame() < scenario.frames;
         pacer.wait(gpu.display_registers().mode.pal() ? display::kPalField : display::kNtscField)) {
        const display::Controls controls = display->poll();
        const auto pressed = [&controls](Hotkey hotkey) { return std::ranges::count(controls.hotkeys, hotkey) != 0; };
        const std::uint32_t frame = run.session().frame() + 1;
        if (frame > 1 && (pressed(Hotkey::kQuit) || display::QuitSignals::received() != 0)) {
            return;
        }
        paused = paused != pressed(Hotkey::kPause);
        if (pressed(Hotkey::kScreenshot) && !std::ranges::binary_search(scenario.shots, frame)) {
            scenario.shots.insert(std::ranges::upper_bound(scenario.shots, frame), frame);
        }
        if (!paused || pressed(Hotkey::kStep)) {
            if (frame > scripted) {
                scenario.pads.record(frame, has_sticks ? controls.pad : world::Pad{controls.pad.buttons});
            }
            goes_on = run.step(scenario.pads.at(frame));
        }
        display->show(gpu);
    }
}

/// Writes the scenario that repeats the run, with its paths relative to the file.
void record_scenario(const std::filesystem::path& file, runtime::Scenario scenario, const program::Session& session) {
    scenario.frames = session.frame();
    scenario.pads.record(scenario.frames + 1, {});
    std::erase_if(scenario.shots, [&scenario](std::uint32_t shot) { return shot >= scenario.frames; });
    scenario.shots.push_back(scenario.frames);
    runtime::ScenarioProgram program = scenario.program.value_or(runtime::ScenarioProgram());
    const std::optional<machine::Stop>& stop = session.machine().stop();
    program.exit_code =
        stop && stop->kind == machine::Stop::Kind::kExit ? std::optional(stop->exit_code) : std::nullopt;
    const std::filesystem::path folder = files::resolved(file.parent_path());
    for (std::filesystem::path* path :
         {&program.settings.program, &program.settings.disc, &program.settings.bios, &program.settings.symbols}) {
        if (!path->empty()) {
            *path = files::resolved(path->parent_path()).lexically_proximate(folder) / path->filename();
            *path = path->lexically_normal();
        }
    }
    scenario.program = program;
    files::write_file(file, runtime::format_scenario(scenario));
}

ExitStatus run_command(const RunArguments& arguments) {
    runtime::Scenario scenario = scenario_of(arguments);
    ProgramRun run(scenario, {.gpu = arguments.rasterizer.options(), .skip_idle_loops = !arguments.no_idle_skip},
                   outputs_of(arguments, scenario));
    const display::QuitSignals signals;
    if (arguments.window) {
        play_in_window(run, scenario, arguments);
    } else {
        for (std::uint32_t frame = 1;
             frame <= scenario.frames && run.step(scenario.pads.at(frame)) && display::QuitSignals::received() == 0;
             ++frame) {
        }
    }
    if (!arguments.record.empty()) {
        record_scenario(arguments.record, scenario, run.session());
    }
    const ExitStatus status = run.finish(!arguments.window && scenario.program && scenario.program->exit_code);
    display::QuitSignals::pass_on();
    return status;
}

}  // namespace

void add_run_commands(Command& program) {
    constexpr std::int64_t kLastFrame = runtime::kMaxScenarioFrames;
    const auto words = [](std::span<const std::string_view> names) {
        return std::vector<std::string>(names.begin(), names.end());
    };
    auto arguments = std::make_shared<RunArguments>();
    Command command = program.command("run", "Run a PlayStation program: a PS-EXE, an ELF file or a disc");
    command.input("PROGRAM", arguments->program, "The program, or a scenario that names one").required();
    command.option("--frames", arguments->frames, "Stop after N vertical blanks (default: when the program exits)")
        .between(1, kLastFrame)
        .value_name("N");
    command.option("--pad", arguments->pads, "Hold buttons in some frames, as in --pad \"30-60=up cross\"")
        .value_name("FRAMES=BUTTONS");
    command.output_folder("--out", arguments->outputs.frames_folder, "Write each frame there as frame-NNNNN.png");
    command.option("--shot", arguments->shots, "Write or record only the frames that are named so")
        .between(1, kLastFrame)
        .value_name("N");
    command.option("--every", arguments->outputs.every, "Write only every Nth frame, and the shots")
        .between(1, kLastFrame)
        .value_name("N");
    command.output_file("--animation", arguments->outputs.animation, "Write every frame into one animated PNG")
        .endings({".png", ".apng"});
    command.output_file("--vram", arguments->outputs.vram, "Write VRAM at the end as a PNG").endings({".png"});
    command
        .output_file("--dump", arguments->outputs.dump, "Record the GPU's traffic: .psxgpu or .gpu, then .zst or .xz")
        .endings({".psxgpu", ".gpu", ".zst", ".xz"});
    command.output_file("--record", arguments->record, "Write the run as a scenario, for a golden set")
        .endings({".toml"});
    command.input("--disc", arguments->disc, "Put this disc image in the drive").value_name("FILE");
    command.input("--bios", arguments->bios, "Run this ROM in place of the built-in kernel").value_name("FILE");
    command.input("--symbols", arguments->symbols, "Take the names of functions from this ELF file").value_name("FILE");
    command.option("--region", arguments->region, "The console's video standard (default: ntsc)")
        .one_of(words(program::kRegionNames));
    command.option("--controller", arguments->controller, "What is in port 1 (default: digital)")
        .one_of(words(program::kControllerNames));
    command.flag("--timed", arguments->timed, "Let the GPU take a console's time, and report each frame's load");
    command.option("--interval", arguments->interval, "With --timed: the blanks that a picture may take (default: 1)")
        .between(1, 60)
        .value_name("N");
    command.flag("--no-idle-skip", arguments->no_idle_skip, "Run idle loops in full, which changes only the speed");
    arguments->rasterizer.add_to(command);
    command.flag("--window", arguments->window, "Play the program in a window, or on the --display");
    arguments->display.add_to(command);
    command.footer(
        "Exit status: the program's own if it exits; 0 at the end of --frames; 1 after a crash or a hang;\n"
        "2 for a bad file, or a program that needs a device that the machine lacks.");
    command.handles_signals();
    command.runs([arguments] {
        if (arguments->timed && arguments->no_idle_skip) {
            throw files::InputError("--no-idle-skip",
                                    "--timed needs the idle loops to be found, to tell the CPU's load");
        }
        return run_command(*arguments);
    });
}

}  // namespace psx::cli
