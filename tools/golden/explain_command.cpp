// psxworld gpu explain
#include <fmt/format.h>
#include <memory>

#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "golden/recordings/history.hpp"
#include "tools/golden/commands.hpp"
#include "tools/golden/frame_input.hpp"

namespace psx::cli {
namespace {

struct ExplainArguments {
    std::filesystem::path file;
    std::optional<std::int64_t> frame;
    golden::Point pixel;
    bool screen = false;
    GameArguments game;
    RasterizerArgument rasterizer;
};

void require_inside(const FrameInput& input, golden::Point point, int width, int height) {
    if (point.x < 0 || point.y < 0 || point.x >= width || point.y >= height) {
        throw files::InputError(input.name(), fmt::format("pixel ({}, {})", point.x, point.y),
                                fmt::format("it lies outside the {} x {} that there are", width, height));
    }
}

/// Prints events as they come. Far-fetched ones are kept back, and printed only if no command wrote the pixel.
class EventPrinter {
public:
    void print(const golden::PixelEvent& event) {
        constexpr std::size_t kMostKeptBack = 10;
        if (!event.not_drawn || !event.not_drawn->far_fetched) {
            writes_ += event.not_drawn ? 0 : 1;
            fmt::print("{}\n", event.text());
        } else if (kept_back_.size() < kMostKeptBack) {
            kept_back_.push_back(event.text());
        }
    }

    void finish(std::string_view where, golden::Point point, std::uint32_t value) const {
        for (std::size_t index = 0; index < kept_back_.size() && writes_ == 0; ++index) {
            fmt::print("{}\n", kept_back_[index]);
        }
        fmt::print("{} ({}, {}) is {:04X} after {} {}\n", where, point.x, point.y, value, writes_,
                   writes_ == 1 ? "write" : "writes");
    }

private:
    std::int64_t writes_ = 0;
    std::vector<std::string> kept_back_;
};

std::unique_ptr<golden::FrameSource> run_through(const FrameInput& input, std::int64_t last_frame) {
    std::unique_ptr<golden::FrameSource> source = input.open();
    source->skip_frames(last_frame + 1 - source->first_frame());
    return source;
}

/// Lists what happened to the pixel from the start.
ExitStatus explain_recording(const FrameInput& input, const ExplainArguments& arguments) {
    const golden::FrameRange frames{0, arguments.frame.value_or(golden::FrameRange::kEnd)};
    const gpu::DisplayArea area = arguments.screen ? gpu::display_area(run_through(input, frames.last)->gpu())
                                                   : gpu::DisplayArea{0, 0, gpu::kVramWidth, gpu::kVramHeight};
    require_inside(input, arguments.pixel, area.width, area.height);
    const golden::Point point = golden::point_in_vram(area, arguments.pixel);

    EventPrinter printer;
    const std::unique_ptr<golden::FrameSource> source = input.open();
    golden::PixelWatcher(point, [&](const golden::PixelEvent& event) { printer.print(event); }).trace(*source, frames);
    printer.finish("VRAM", point, source->gpu().vram().at(point.x, point.y));
    return ExitStatus::kFine;
}

/// Lists what happened to the pixel in the last frame that came near it.
ExitStatus explain_scenario(const FrameInput& input, const ExplainArguments& arguments, std::int64_t frame) {
    constexpr std::size_t kMostEvents = 10'000;
    const std::unique_ptr<golden::FrameSource> finished = run_through(input, frame);
    const golden::Picture picture = golden::display_picture(finished->gpu());
    require_inside(input, arguments.pixel, picture.width, picture.height);
    const golden::Point point = golden::point_in_vram(gpu::display_area(finished->gpu()), arguments.pixel);

    std::vector<golden::PixelEvent> events = golden::last_events_at(*input.open(), {frame, frame}, point, kMostEvents);
    if (std::ranges::all_of(events, [](const golden::PixelEvent& event) { return event.not_drawn.has_value(); })) {
        // A program usually shows a picture some frames after it drew it.
        events = golden::last_events_at(*input.open(), {1, frame}, point, kMostEvents);
    }
    EventPrinter printer;
    for (const golden::PixelEvent& event : events) {
        printer.print(event);
    }
    printer.finish(fmt::format("frame {}:", frame), arguments.pixel, picture.at(arguments.pixel.x, arguments.pixel.y));
    return ExitStatus::kFine;
}

ExitStatus explain(const ExplainArguments& arguments) {
    const FrameInput input(arguments.file, arguments.game, arguments.rasterizer.options());
    return input.run([&] {
        if (arguments.frame) {
            input.require_frame(*arguments.frame);
        }
        return input.scenario() != nullptr
                   ? explain_scenario(input, arguments, arguments.frame.value_or(input.scenario()->frames))
                   : explain_recording(input, arguments);
    });
}

}  // namespace

void add_explain_command(Command& gpu) {
    auto asked = std::make_shared<ExplainArguments>();
    Command command = gpu.command("explain", "List the commands that wrote a pixel, and those that covered it in vain");
    command.input("FILE", asked->file, "A stream, a dump or a scenario").required();
    command.option("X", asked->pixel.x, "The pixel's column in VRAM; for a scenario, on the screen").required();
    command.option("Y", asked->pixel.y, "Its row").required();
    command.option("--frame", asked->frame, "Stop at the end of this frame")
        .between(0, golden::FrameRange::kEnd)
        .value_name("N");
    command.flag("--screen", asked->screen, "X and Y are on the screen, as it is then");
    asked->game.add_to(command);
    asked->rasterizer.add_to(command);
    command.runs([asked] { return explain(*asked); });
}

}  // namespace psx::cli
