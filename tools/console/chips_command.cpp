// psxworld chips
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>
#include <variant>

#include <psxworld/golden/recordings/reader.hpp>
#include "platform/files/terminal.hpp"
#include "tools/console/commands.hpp"
#include "tools/console/random_cases.hpp"

namespace psx::cli {
namespace {

struct ChipsOptions {
    std::vector<std::filesystem::path> files;
    std::int64_t seed = 1;
    std::int64_t gpu_cases = 20, gte_cases = 5000;
    EmulatorArguments emulator;
};

class ChipsRun {
public:
    explicit ChipsRun(const EmulatorArguments& arguments) : arguments_(arguments) {}

    void compare(std::span<const console::GpuCase> cases) {
        total_ += cases.size();
        for (const console::GpuDisagreement& each : console::compare_gpus(cases, arguments_.time_limit())) {
            const std::vector<console::GpuCommand>& commands = each.shortened.commands;
            const std::span<const std::uint32_t> words = commands.back().words;
            files::print_lines(fmt::format("FAIL {}: command {} ({:08X})\n", each.shortened.name, commands.size(),
                                           fmt::join(words.first(std::min<std::size_t>(words.size(), 12)), " ")));
            // A case's own name may come from a file, and so does not choose a path.
            const std::filesystem::path stem = arguments_.out / fmt::format("chips-{}", ++failed_);
            files::write_file(stem.string() + ".gpu", console::format_stream(each.shortened));
            files::print_lines(
                fmt::format("{}  {}.gpu\n", leave_pictures(stem, each.ours, each.theirs), stem.string()));
        }
    }

    void compare(std::span<const gte::VectorCase> cases) {
        total_ += cases.size();
        for (const console::GteDisagreement& each : console::compare_gtes(cases, arguments_.time_limit())) {
            files::print_lines(fmt::format("FAIL {}: {} is {:08X} on the host and {:08X} on the console\n", each.name,
                                           gte::register_name(each.reg), each.ours, each.theirs));
            ++failed_;
        }
    }

    /// Makes the cases a batch at a time, so that memory does not grow with their number.
    template <class Case>
    void compare_random(Case (*make)(std::uint32_t), std::int64_t seed, std::int64_t count, std::int64_t batch) {
        files::Progress progress("chips", count, "cases");
        for (std::int64_t done = 0; done < count; done += batch) {
            std::vector<Case> cases(std::min(batch, count - done));
            std::ranges::generate(
                cases, [make, next = seed + done]() mutable { return make(static_cast<std::uint32_t>(next++)); });
            compare(cases);
            progress.advance(cases.size());
        }
    }

    ExitStatus finish() const {
        fmt::print("{} passed, {} failed\n", total_ - failed_, failed_);
        return status_of(failed_ == 0);
    }

private:
    const EmulatorArguments& arguments_;
    std::size_t total_ = 0, failed_ = 0;
};

ExitStatus run_chips(const ChipsOptions& options) {
    using FileCases = std::variant<std::vector<console::GpuCase>, std::vector<gte::VectorCase>>;
    std::vector<FileCases> listed(options.files.size());
    std::ranges::transform(options.files, listed.begin(), [](const std::filesystem::path& file) {
        return golden::named_as_recording(file) ? FileCases(console::read_gpu_cases(file))
                                                : FileCases(gte::read_vectors(file));
    });
    console::require_console();
    ChipsRun run(options.emulator);
    try {
        if (options.files.empty()) {
            run.compare_random(console::random_gpu_case, options.seed, options.gpu_cases, 50);
            run.compare_random(console::random_gte_case, options.seed, options.gte_cases, 3000);
        }
        for (const FileCases& cases : listed) {
            std::visit([&run](const auto& of_one_chip) { run.compare(of_one_chip); }, cases);
        }
    } catch (const console::ConsoleFailure& failure) {
        fmt::print("FAIL {}\n", failure.what());
        return ExitStatus::kCheckFailed;
    }
    return run.finish();
}

}  // namespace

void add_chips_command(Command& program) {
    auto options = std::make_shared<ChipsOptions>();
    Command chips = program.command("chips", kChipsHelp);
    chips.input("FILE", options->files, "Recordings (.gpu, .psxgpu) and GTE vectors to run in place of random cases");
    chips.option("--seed", options->seed, "Of the first random case of each chip; the rest count up")
        .between(0, 0xFFFFFFFF);
    chips.option("--gpu-cases", options->gpu_cases, "How many random streams").between(0, 1'000'000);
    chips.option("--gte-cases", options->gte_cases, "How many random register cases").between(0, 1'000'000'000);
    options->emulator.add_to(chips);
    chips.runs([options] { return run_chips(*options); });
}

}  // namespace psx::cli
