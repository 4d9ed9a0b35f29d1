// psxworld parity
#include <fmt/format.h>

#include <atomic>
#include <memory>

#include "platform/files/parallel.hpp"
#include "platform/files/terminal.hpp"
#include "tools/console/commands.hpp"
#include "tools/console/parity.hpp"
#include "tools/game_options/game_options.hpp"
#include "tools/game_options/places.hpp"

namespace psx::cli {
namespace {

struct ParityOptions {
    std::vector<std::filesystem::path> scenarios;
    GameArguments game;
    EmulatorArguments emulator;
    int jobs = 0;
    bool timing = false;
};

struct NamedScenario {
    std::filesystem::path path;
    runtime::Scenario scenario;
};

struct Verdict {
    bool passed = false;
    std::string text;
};

Verdict describe_parity(const console::ParityResult& result, const NamedScenario& named,
                        const std::filesystem::path& out) {
    constexpr std::size_t kFieldsShown = 10;
    if (!result.mismatch) {
        return {true, fmt::format("{} frames are identical\n", named.scenario.frames)};
    }
    const console::Mismatch& mismatch = *result.mismatch;
    std::string text = fmt::format("frame {} differs\n", mismatch.frame);
    for (const auto& field : std::span(mismatch.fields).first(std::min(mismatch.fields.size(), kFieldsShown))) {
        text += fmt::format("  {} is {} on the host and {} on the console\n", field.name, field.host, field.console);
    }
    if (mismatch.fields.size() > kFieldsShown) {
        text += fmt::format("  and {} more fields\n", mismatch.fields.size() - kFieldsShown);
    }
    if (mismatch.host != mismatch.console) {
        const std::string stem = fmt::format("{}-{:05}", named.path.stem().string(), mismatch.frame);
        text += leave_pictures(out / stem, mismatch.host, mismatch.console);
    }
    return {false, text};
}

Verdict describe_timing(const std::vector<ps1::FrameTiming>& frames) {
    const auto share = [&frames](auto test) {
        const auto count = static_cast<std::size_t>(std::ranges::count_if(frames, test));
        const std::size_t thousandths = 1000 * count / frames.size();
        return fmt::format("{} of {} frames ({}.{}%)", count, frames.size(), thousandths / 10, thousandths % 10);
    };
    std::string text = share(console::on_time) + " are on time\n";
    text += "  " + share([](const ps1::FrameTiming& frame) { return frame.vblanks_asked > 2; }) +
            " ask for 20 a second, not 30\n";
    text += "  " +
            share([](const ps1::FrameTiming& frame) { return !console::on_time(frame) && frame.disc > 50'000; }) +
            " are late and waited for the disc\n";
    text += fmt::format("  {:<8}{:>10}{:>10}{:>10}\n", "cycles", "median", "95%", "most");
    const auto row = [&](const char* name, auto measure) {
        std::vector<std::uint32_t> cycles(frames.size());
        std::ranges::transform(frames, cycles.begin(), measure);
        std::ranges::sort(cycles);
        text += fmt::format("  {:<8}{:>10}{:>10}{:>10}\n", name, cycles[cycles.size() / 2],
                            cycles[cycles.size() * 95 / 100], cycles.back());
    };
    row("step", &ps1::FrameTiming::step);
    row("draw", &ps1::FrameTiming::draw);
    row("gpu wait", &ps1::FrameTiming::gpu);
    row("all", [](const ps1::FrameTiming& frame) { return frame.step + frame.draw + frame.gpu; });
    return {true, text};
}

ExitStatus run_parity(const ParityOptions& options) {
    std::vector<NamedScenario> scenarios;
    scenarios.reserve(options.scenarios.size());
    for (const std::filesystem::path& path : options.scenarios) {
        scenarios.push_back({path, runtime::load_scenario(path, places())});
        if (scenarios.back().scenario.program) {
            throw files::InputError(
                path.string(), "parity compares the world with its console build, and this scenario runs a program");
        }
    }
    console::require_console();
    // The longest go first, so that the cores finish together.
    std::ranges::stable_sort(scenarios, std::greater(), [](const NamedScenario& each) { return each.scenario.frames; });

    const game::Game game = options.game.open();
    console::ConsoleWorld world(game);
    world.time_limit = options.emulator.time_limit();
    const auto judge = [&](const NamedScenario& named) -> Verdict {
        try {
            return options.timing ? describe_timing(console::time_frames(world, named.scenario))
                                  : describe_parity(console::check_parity(game, world, named.scenario), named,
                                                    options.emulator.out);
        } catch (const console::ConsoleFailure& failure) {
            return {false, std::string(failure.what()) + "\n"};
        }
    };

    std::atomic<std::size_t> passed = 0;
    files::Progress progress("parity", scenarios.size(), "scenarios");
    files::in_parallel(scenarios.size(), options.jobs, [&](std::size_t i) {
        const Verdict verdict = judge(scenarios[i]);
        passed += verdict.passed ? 1 : 0;
        files::print_lines(
            fmt::format("{}{}: {}", verdict.passed ? "" : "FAIL ", scenarios[i].path.string(), verdict.text));
        progress.advance();
    });

    if (!options.timing) {
        files::print_lines(fmt::format("{} passed, {} failed\n", passed.load(), scenarios.size() - passed));
    }
    return status_of(passed == scenarios.size());
}

}  // namespace

void add_parity_command(Command& program) {
    auto options = std::make_shared<ParityOptions>();
    Command parity = program.command("parity", kParityHelp);
    parity.input("SCENARIO", options->scenarios, "Scenario files").required();
    options->game.add_to(parity);
    options->emulator.add_to(parity);
    parity.option("--jobs", options->jobs, "How many scenarios run at once").between(1, 256);
    parity.flag("--timing", options->timing, "In place of comparing, run at the console's pace and count cycles");
    parity.runs([options] { return run_parity(*options); });
}

}  // namespace psx::cli
