// psxworld gpu profile
#include <fmt/format.h>
#include <memory>
#include <stdexcept>

#include <psxworld/golden/pictures/png.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "golden/recordings/heat_maps.hpp"
#include "platform/files/file_io.hpp"
#include "platform/files/terminal.hpp"
#include "tools/golden/commands.hpp"
#include "tools/golden/frame_input.hpp"
#include "tools/golden/profile_output.hpp"

namespace psx::cli {
namespace {

constexpr const char* kOverdrawName = "overdraw.png";
constexpr const char* kMissesName = "misses.png";
constexpr const char* kChartName = "chart.svg";

struct ProfileArguments {
    std::filesystem::path file;
    FrameRangeArguments frames;
    std::optional<std::string> budget;
    std::optional<std::filesystem::path> out;
    std::size_t most_listed = 5;
    bool json = false;
    GameArguments game;
};

/// Prints each frame as it comes, and keeps what the summary and the chart need.
class ProfileReport {
public:
    /// With no budget, frames are measured against a field, and none fails.
    ProfileReport(std::optional<runtime::Budget> budget, bool json) : budget_(budget), json_(json) {}

    void add(golden::FrameProfile profile) {
        const runtime::Budget budget = budget_.value_or(runtime::Budget());
        const std::int64_t allowed = budget.clocks(profile.field_clocks);
        const bool over = profile.time.clocks() > allowed && profile.frame >= budget.first_frame;
        if (json_) {
            files::print_lines((frames_.empty() ? "{\"version\": 1, \"frames\": [\n" : ",\n") +
                               profile_json(profile, allowed, over));
        } else {
            print_row(profile, over);
        }
        over_ += over ? 1 : 0;
        sum_ = sum_ + profile.time;
        frames_.push_back({profile.frame, profile.time, allowed});
        const bool was_exempt = slowest_.frame < budget.first_frame;
        if (frames_.size() == 1 || was_exempt || profile.time.total() > slowest_.time.total()) {
            slowest_ = std::move(profile);
        }
    }

    /// `pictures` is lines of text about the files that were written.
    void finish(const std::string& pictures) const {
        if (json_) {
            files::print_lines(fmt::format("\n], \"slowest\": {}, \"frames_over\": {}}}\n", slowest_.frame, over_));
            return;
        }
        const std::int64_t count = std::ssize(frames_);
        const double milliseconds = 1000.0 * static_cast<double>(slowest_.time.clocks()) / gpu::kCpuClocksPerSecond;
        const std::string limit = !budget_ ? "longer than a field"
                                           : fmt::format("over the budget of {} {}", budget_->text(),
                                                         budget_->in_percent ? "of a field" : "clocks");
        files::print_lines(fmt::format("the slowest is frame {}: {} clocks, or {:.1f} ms, where a field has {}\n{}\n{}",
                                       slowest_.frame, slowest_.time.clocks(), milliseconds, slowest_.field_clocks,
                                       golden::describe_costs(slowest_), pictures));
        files::print_lines(fmt::format("{} {}, {} clocks on average, {} {}\n", count, count == 1 ? "frame" : "frames",
                                       sum_.clocks() / std::max<std::int64_t>(count, 1), over_, limit));
    }

    bool failed() const { return budget_ && over_ > 0; }
    std::int64_t slowest_frame() const { return slowest_.frame; }
    std::span<const FrameTime> frames() const { return frames_; }

private:
    void print_row(const golden::FrameProfile& profile, bool over) const {
        constexpr std::string_view kRow = "{:>6} {:>9} {:>8} {:>9} {:>9} {:>9} {:>9} {:>9}{}\n";
        constexpr auto kClocks = gpu::DrawTime::to_clocks;
        if (frames_.empty()) {
            files::print_lines(fmt::format(kRow, "frame", "clocks", "of field", "set-up", "pixels", "misses",
                                           "palettes", "transfers", ""));
        }
        const gpu::DrawTime& time = profile.time;
        const std::int64_t percent = (100 * time.clocks() + profile.field_clocks / 2) / profile.field_clocks;
        files::print_lines(fmt::format(kRow, profile.frame, time.clocks(), fmt::format("{}%", percent),
                                       kClocks(time.set_up), kClocks(time.pixels), kClocks(time.cache_misses),
                                       kClocks(time.palettes), kClocks(time.transfers), over ? "  over" : ""));
    }

    std::optional<runtime::Budget> budget_;
    bool json_;
    std::vector<FrameTime> frames_;
    golden::FrameProfile slowest_;
    gpu::DrawTime sum_;
    std::int64_t over_ = 0;
};

/// Returns lines that say what the files show.
std::string write_pictures(const FrameInput& input, const ProfileReport& report, const std::filesystem::path& folder) {
    const golden::HeatMaps maps = golden::draw_heat_maps(*input.open(), report.slowest_frame());
    golden::write_png(folder / kOverdrawName, maps.overdraw);
    golden::write_png(folder / kMissesName, maps.misses);
    files::write_file(folder / kChartName, profile_chart(report.frames()));
    const double mean =
        static_cast<double>(maps.visits) / static_cast<double>(std::max<std::int64_t>(maps.pixels_visited, 1));
    return fmt::format(
        "{}: the {} x {} at ({}, {}) that frame {} draws, {:.1f} times over on average\n"
        "    blue is drawn once, green twice, then yellow, orange and red, and white six times or more\n"
        "{}: the same area; red where the texture cache missed, and yellow where it missed more than once\n"
        "{}: every frame's time\n",
        (folder / kOverdrawName).string(), maps.area.width, maps.area.height, maps.area.x, maps.area.y,
        report.slowest_frame(), mean, (folder / kMissesName).string(), (folder / kChartName).string());
}

std::optional<runtime::Budget> budget_of(const FrameInput& input, const ProfileArguments& arguments) {
    if (!arguments.budget) {
        return input.scenario() != nullptr ? input.scenario()->budget : std::nullopt;
    }
    try {
        return runtime::parse_budget(*arguments.budget);
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(std::string("--budget: ") + error.what());
    }
}

ExitStatus profile(const FrameInput& input, const ProfileArguments& arguments) {
    ProfileReport report(budget_of(input, arguments), arguments.json);
    const golden::FrameRange range = arguments.frames.in(input);
    {
        files::Progress progress("profile", 0, "frames");
        golden::profile_frames(*input.open(), range, arguments.most_listed, [&](golden::FrameProfile frame) {
            report.add(std::move(frame));
            progress.advance();
        });
    }
    if (report.frames().empty()) {
        throw files::InputError(input.name(), "it sends no command in the frames that were asked for");
    }
    report.finish(arguments.out ? write_pictures(input, report, *arguments.out) : "");
    return status_of(!report.failed());
}

}  // namespace

void add_profile_command(Command& gpu) {
    auto asked = std::make_shared<ProfileArguments>();
    Command command = gpu.command("profile", "Estimate each frame's drawing time on a console, and say where it goes");
    command.input("FILE", asked->file, "A stream, a dump or a scenario").required();
    asked->frames.add_to(command);
    command
        .option("--budget", asked->budget,
                "Exit with 1 if a frame takes more: CPU clocks, or a share of a field as in 100%")
        .value_name("TIME");
    command
        .output_folder("--out", asked->out,
                       "Write a chart of the frames, and the slowest frame's overdraw and cache misses")
        .holds({kOverdrawName, kMissesName, kChartName});
    command.option("--top", asked->most_listed, "How many of the costliest commands to list; 5 unless given")
        .between(0, 10'000)
        .value_name("N");
    command.flag("--json", asked->json, "Print JSON instead of text");
    asked->game.add_to(command);
    command.runs([asked] {
        const FrameInput input(asked->file, asked->game);
        return input.run([&] { return profile(input, *asked); });
    });
}

}  // namespace psx::cli
