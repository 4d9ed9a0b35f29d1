// psxworld render
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/golden/recordings/recorder.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "golden/frames/frame_writer.hpp"
#include "platform/files/file_io.hpp"
#include "platform/files/terminal.hpp"
#include "platform/runtime/scenario.hpp"
#include "platform/runtime/session.hpp"
#include "tools/cli/command.hpp"
#include "tools/game_options/game_options.hpp"
#include "tools/game_options/places.hpp"
#include "tools/game_options/rasterizer_argument.hpp"
#include "tools/render/state_json.hpp"
#include "tools/run/program_run.hpp"
#include "tools/world/start_arguments.hpp"

namespace psx::cli {
namespace {

struct RenderArguments {
    std::filesystem::path scenario, out, dump, animation;
    GameArguments game;
    StartArguments start;
    int every = 0;
    std::string view;
    RasterizerArgument rasterizer;
};

ExitStatus render(const RenderArguments& arguments) {
    runtime::Scenario scenario = runtime::load_scenario(arguments.scenario, places());
    if (scenario.program) {
        if (!arguments.view.empty()) {
            throw files::InputError("--view", "it is for the world, and this scenario runs a program");
        }
        return run_program_scenario(scenario, {.gpu = arguments.rasterizer.options()},
                                    {.frames_folder = arguments.out,
                                     .dump = arguments.dump,
                                     .animation = arguments.animation,
                                     .every = static_cast<std::uint32_t>(arguments.every)});
    }
    scenario.start = arguments.start.applied_to(scenario.start);
    scenario.view = arguments.view.empty() ? scenario.view : runtime::find_view(arguments.view);
    const game::Game game = arguments.game.open();
    runtime::Session session(game, scenario.start,
                             {.gpu = arguments.rasterizer.options(), .start_name = arguments.scenario.string()});
    arguments.start.resume(session);

    std::optional<golden::Recorder> recorder;
    if (!arguments.dump.empty()) {
        recorder.emplace(session.gpu(), arguments.dump);
    }
    files::AtomicFile states(arguments.out / "state.jsonl");
    golden::FrameWriter frames(arguments.animation);
    std::size_t pictures = 0;
    files::Progress progress("render", scenario.frames, "frames");
    for (std::uint32_t frame = 1; frame <= scenario.frames; ++frame) {
        session.step(scenario.pads.at(frame));
        session.draw(scenario.view);
        golden::Picture picture = golden::display_picture(session.gpu());
        states.write(state_line(frame, session, picture));
        const bool is_shot =
            std::ranges::binary_search(scenario.shots, frame) || (arguments.every != 0 && frame % arguments.every == 0);
        frames.add(std::move(picture), {.fields = static_cast<int>(session.state().vblanks())},
                   is_shot ? arguments.out / runtime::shot_name(frame) : "");
        pictures += is_shot ? 1 : 0;
        progress.advance();
    }
    frames.finish();
    states.commit();
    if (recorder) {
        recorder->finish();
    }
    files::print_lines(fmt::format("{} frames: state.jsonl and {} picture{} are in {}\n", scenario.frames, pictures,
                                   pictures == 1 ? "" : "s", arguments.out.string()));
    return ExitStatus::kFine;
}

}  // namespace

void add_render_command(Command& program) {
    auto arguments = std::make_shared<RenderArguments>();
    Command command = program.command("render", "Run a scenario with no display, and write its frames and state");
    command.input("SCENARIO", arguments->scenario, "A scenario's TOML file").required();
    command.output_folder("--out", arguments->out, "Where frame-NNNNN.png and state.jsonl go")
        .holds({"state.jsonl"})
        .required();
    command.output_file("--dump", arguments->dump, "Also record the GPU's traffic: .psxgpu or .gpu, then .zst or .xz")
        .endings({".psxgpu", ".gpu", ".zst", ".xz"});
    command.output_file("--animation", arguments->animation, "Write every frame into one animated PNG")
        .endings({".png", ".apng"});
    command.option("--every", arguments->every, "Also shoot every Nth frame").between(1, runtime::kMaxScenarioFrames);
    std::vector<std::string> view_names;
    for (const runtime::NamedView& view : runtime::views()) {
        view_names.emplace_back(view.name);
    }
    command.option("--view", arguments->view, "Draw a debug view").one_of(view_names);
    arguments->rasterizer.add_to(command);
    arguments->game.add_to(command);
    arguments->start.add_to(command);
    command.runs([arguments] { return render(*arguments); });
}

}  // namespace psx::cli
