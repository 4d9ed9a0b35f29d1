// psxworld gpu explain, gpu dis, gpu diff
#include <fmt/format.h>
#include <limits>
#include <memory>

#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/gpu/scan_out.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "golden/recordings/describe.hpp"
#include "golden/recordings/diff.hpp"
#include "golden/recordings/history.hpp"
#include "golden/sets/member.hpp"
#include "golden/sets/world_packets.hpp"
#include "platform/runtime/scenario.hpp"
#include "tools/game_options/game_options.hpp"
#include "tools/game_options/places.hpp"
#include "tools/golden/commands.hpp"

namespace psx::cli {
namespace {

constexpr std::int64_t kEveryFrame = std::numeric_limits<std::int64_t>::max() - 1;

struct CauseArguments {
    std::filesystem::path file;
    std::optional<std::int64_t> frame;
    int x = 0, y = 0;
    bool screen = false;
    GameArguments game;

    std::int64_t last_frame() const { return frame.value_or(kEveryFrame); }
};

void require_frame(const CauseArguments& arguments) {
    if (!arguments.frame) {
        return;
    }
    golden::StepReader steps(arguments.file);
    while (const golden::Step* step = steps.next()) {
        if (step->frame == *arguments.frame) {
            return;
        }
    }
    throw files::InputError(arguments.file.string(), fmt::format("frame {}", *arguments.frame),
                            fmt::format("the recording has {} frames, counted from 0", steps.frames()));
}

void require_inside(const std::filesystem::path& file, golden::Point point, int width, int height) {
    if (point.x < 0 || point.y < 0 || point.x >= width || point.y >= height) {
        throw files::InputError(file.string(), fmt::format("pixel ({}, {})", point.x, point.y),
                                fmt::format("it lies outside the {} x {} that there are", width, height));
    }
}

void print_outcome(std::string_view where, golden::Point point, std::uint32_t value, std::int64_t writes) {
    fmt::print("{} ({}, {}) is {:04X} after {} {}\n", where, point.x, point.y, value, writes,
               writes == 1 ? "write" : "writes");
}

golden::Point vram_point(const CauseArguments& arguments) {
    const golden::Point given = {arguments.x, arguments.y};
    gpu::DisplayArea area = {0, 0, gpu::kVramWidth, gpu::kVramHeight};
    if (arguments.screen) {
        golden::Player player(arguments.file);
        player.run_frames_until(arguments.last_frame() + 1);
        area = gpu::display_area(player.gpu());
    }
    require_inside(arguments.file, given, area.width, area.height);
    return golden::point_in_vram(area, given);
}

ExitStatus explain_recording(const CauseArguments& arguments) {
    require_frame(arguments);
    const golden::Point point = vram_point(arguments);
    std::int64_t writes = 0;
    const std::uint16_t value =
        golden::trace_pixel(arguments.file, point, arguments.last_frame() + 1, [&](const golden::PixelWrite& write) {
            ++writes;
            fmt::print("{}\n", write.text());
        });
    print_outcome("VRAM", point, value, writes);
    return ExitStatus::kFine;
}

ExitStatus list_recording(const CauseArguments& arguments) {
    require_frame(arguments);
    golden::StepReader steps(arguments.file);
    std::int64_t headed = arguments.frame.value_or(0) - 1;
    while (const golden::Step* step = steps.frames() <= arguments.last_frame() ? steps.next() : nullptr) {
        if (step->frame < arguments.frame.value_or(0)) {
            continue;
        }
        if (step->frame > headed) {
            fmt::print("frame {}\n", ++headed);
        }
        fmt::print("{:>6}  {:<14}  {}\n", step->is_command() ? std::to_string(step->number) : "", step->place.text(),
                   golden::describe_step(*step));
    }
    return ExitStatus::kFine;
}

/// A scenario, run up to the frame that was asked for, or else to its end.
struct PausedScenario {
    explicit PausedScenario(const CauseArguments& arguments)
        : scenario(runtime::load_scenario(arguments.file, places())),
          frame(arguments.frame.value_or(scenario.frames)),
          game(arguments.game.open()),
          session(game, scenario.start) {
        if (frame < 1 || frame > scenario.frames) {
            throw files::InputError(arguments.file.string(), fmt::format("frame {}", frame),
                                    fmt::format("the scenario has frames 1 to {}", scenario.frames));
        }
        for (std::uint32_t next = 1; next <= frame; ++next) {
            session.step(scenario.pads.at(next));
        }
        session.draw(scenario.view);
    }

    runtime::Scenario scenario;
    std::int64_t frame;
    game::Game game;
    runtime::Session session;
};

ExitStatus explain_scenario(const CauseArguments& arguments) {
    PausedScenario paused(arguments);
    const golden::Picture picture = golden::display_picture(paused.session.gpu());
    const golden::Point point = {arguments.x, arguments.y};
    require_inside(arguments.file, point, picture.width, picture.height);
    const std::vector<golden::PixelWrite> writes =
        golden::trace_world_pixel(paused.session, paused.scenario.view, point);
    for (const golden::PixelWrite& write : writes) {
        fmt::print("{}\n", write.text());
    }
    print_outcome(fmt::format("frame {}:", paused.frame), point, picture.at(point.x, point.y), std::ssize(writes));
    return ExitStatus::kFine;
}

ExitStatus list_scenario(const CauseArguments& arguments) {
    PausedScenario paused(arguments);
    fmt::print("frame {}\n", paused.frame);
    for (const std::string& line : golden::list_world_packets(paused.session, paused.scenario.view)) {
        fmt::print("{}\n", line);
    }
    return ExitStatus::kFine;
}

ExitStatus diff_files(const std::filesystem::path& first, const std::filesystem::path& second) {
    const golden::RecordingDiff diff = golden::diff_recordings({first, "A"}, {second, "B"});
    fmt::print("{}\n", diff.report);
    return status_of(diff.same);
}

}  // namespace

void add_cause_commands(Command& gpu) {
    auto asked = std::make_shared<CauseArguments>();
    Command explain = gpu.command("explain", "List every command that wrote a pixel, with its value before and after");
    explain.input("FILE", asked->file, "A stream, a dump or a scenario").required();
    explain.option("X", asked->x, "The pixel's column in VRAM; for a scenario, on the screen").required();
    explain.option("Y", asked->y, "Its row").required();
    explain.option("--frame", asked->frame, "Stop at the end of this frame").between(0, kEveryFrame).value_name("N");
    explain.flag("--screen", asked->screen, "X and Y are on the screen, as it is then");
    asked->game.add_to(explain);
    explain.runs(
        [asked] { return (golden::named_as_scenario(asked->file) ? explain_scenario : explain_recording)(*asked); });

    Command dis = gpu.command("dis", "List the commands, decoded");
    dis.input("FILE", asked->file, "A stream, a dump or a scenario").required();
    dis.option("--frame", asked->frame, "Only this frame").between(0, kEveryFrame).value_name("N");
    asked->game.add_to(dis);
    dis.runs([asked] { return (golden::named_as_scenario(asked->file) ? list_scenario : list_recording)(*asked); });

    auto files = std::make_shared<std::array<std::filesystem::path, 2>>();
    Command diff = gpu.command("diff", "Find the first frame and command at which two recordings draw differently");
    diff.input("A", files->front(), "A stream or a dump").required();
    diff.input("B", files->back(), "Another").required();
    diff.runs([files] { return diff_files(files->front(), files->back()); });
}

}  // namespace psx::cli
