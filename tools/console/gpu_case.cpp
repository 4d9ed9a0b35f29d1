#include "tools/console/gpu_case.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <psxworld/golden/recordings/steps.hpp>
#include <psxworld/gpu/commands.hpp>
#include <psxworld/platform/files/input_error.hpp>

namespace psx::console {
namespace {

constexpr std::size_t kMostCaseWords = (1843 << 10) / 4;

bool is_whole(std::span<const std::uint32_t> command) {
    const gpu::Opcode opcode = gpu::Opcode::of(command[0]);
    if (command.size() < opcode.length()) {
        return false;
    }
    if (opcode.kind() == gpu::CommandKind::kUpload) {
        return command.size() == opcode.length() + gpu::Transfer::decode(command).words();
    }
    return !opcode.polyline() || (command.size() > opcode.length() && gpu::ends_polyline(command.back()));
}

bool affects_vram(const golden::Step& step) {
    constexpr std::uint32_t kReset = 0x00, kAllowUpperPages = 0x09;
    if (step.kind == golden::Event::Kind::kGp1) {
        return step.words[0] >> 24 == kReset || step.words[0] >> 24 == kAllowUpperPages;
    }
    return step.is_command() && gpu::Opcode::of(step.command[0]).kind() != gpu::CommandKind::kDownload;
}

}  // namespace

std::vector<GpuCase> read_gpu_cases(const std::filesystem::path& recording) {
    std::vector<GpuCase> cases = {{recording.string()}};
    std::size_t words = 0;
    golden::StepReader reader(recording);
    while (const golden::Step* step = reader.next()) {
        if (step->kind == golden::Event::Kind::kCase) {
            cases.push_back({fmt::format("{}: {}", recording.string(), step->text)});
            words = 0;
        } else if (affects_vram(*step)) {
            const bool gp1 = step->kind == golden::Event::Kind::kGp1;
            words += 1 + step->words.size();
            if (words > kMostCaseWords) {
                throw files::InputError(recording.string(), step->place.text(),
                                        "the case is longer than the 1.8 MiB that the console has room for");
            }
            if (!gp1 && !is_whole(step->command)) {
                throw files::InputError(recording.string(), step->place.text(),
                                        "the console takes only whole commands, and this one is cut short");
            }
            cases.back().commands.push_back({{step->words.begin(), step->words.end()}, gp1});
        }
    }
    std::erase_if(cases, [](const GpuCase& each) { return each.commands.empty(); });
    if (cases.empty()) {
        throw files::InputError(recording.string(), "it has no commands that draw");
    }
    return cases;
}

std::string format_stream(const GpuCase& gpu_case) {
    std::string text;
    for (const GpuCommand& command : gpu_case.commands) {
        text += fmt::format("gp{} {:08X}\n", command.gp1 ? 1 : 0, fmt::join(command.words, " "));
    }
    return text;
}

}  // namespace psx::console
