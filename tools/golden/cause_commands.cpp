// psxworld gpu explain, gpu dis, gpu diff
#include <fmt/core.h>
#include <limits>
#include <memory>

#include <psxworld/golden/recordings/describe.hpp>
#include <psxworld/golden/recordings/diff.hpp>
#include <psxworld/golden/recordings/history.hpp>
#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/gpu/scan_out.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include <psxworld/tools/golden/commands.hpp>

namespace psx::cli {
namespace {

constexpr std::int64_t kEveryFrame = std::numeric_limits<std::int64_t>::max() - 1;

struct CauseArguments {
    std::filesystem::path file;
    std::optional<std::int64_t> frame;
    int x = 0, y = 0;
    bool screen = false;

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
    fmt::print("VRAM ({}, {}) is {:04X} after {} {}\n", point.x, point.y, value, writes,
               writes == 1 ? "write" : "writes");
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

ExitStatus diff_files(const std::filesystem::path& first, const std::filesystem::path& second) {
    const golden::RecordingDiff diff = golden::diff_recordings({first, "A"}, {second, "B"});
    fmt::print("{}\n", diff.report);
    return status_of(diff.same);
}

}  // namespace

void add_cause_commands(Command& gpu) {
    auto asked = std::make_shared<CauseArguments>();
    Command explain = gpu.command("explain", "List every command that wrote a pixel, with its value before and after");
    explain.option("FILE", asked->file, "A stream or a dump").required();
    explain.option("X", asked->x, "The pixel's column in VRAM").required();
    explain.option("Y", asked->y, "Its row").required();
    explain.option("--frame", asked->frame, "Stop at the end of this frame").between(0, kEveryFrame).value_name("N");
    explain.flag("--screen", asked->screen, "X and Y are on the screen, as it is then");
    explain.runs([asked] { return explain_recording(*asked); });

    Command dis = gpu.command("dis", "List the commands, decoded");
    dis.option("FILE", asked->file, "A stream or a dump").required();
    dis.option("--frame", asked->frame, "Only this frame").between(0, kEveryFrame).value_name("N");
    dis.runs([asked] { return list_recording(*asked); });

    auto files = std::make_shared<std::array<std::filesystem::path, 2>>();
    Command diff = gpu.command("diff", "Find the first frame and command at which two recordings draw differently");
    diff.option("A", files->front(), "A stream or a dump").required();
    diff.option("B", files->back(), "Another").required();
    diff.runs([files] { return diff_files(files->front(), files->back()); });
}

}  // namespace psx::cli
