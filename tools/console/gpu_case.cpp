#include "tools/console/gpu_case.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <psxworld/golden/recordings/steps.hpp>
#include <psxworld/gpu/commands.hpp>
#include <psxworld/gpu/packets/ports.hpp>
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
    using gpu::packets::Gp1, gpu::packets::gp1_command;
    if (step.kind == golden::Event::Kind::kGp1) {
        return gp1_command(step.words[0]) == Gp1::kReset || gp1_command(step.words[0]) == Gp1::kVramSize;
    }
    return step.is_command() && gpu::Opcode::of(step.command[0]).kind() != gpu::CommandKind::kDownload;
}

}  // namespace

std::vector<GpuCase> read_gpu_cases(const std::filesystem::path& recording) {
    std::vector<GpuCase> cases = {{recording.string()}};
    std::size_t words = 0;
    golden::StepReader reader(recording);
    // A command may come in parts, as when PsyQ turns DMA on between an upload's header and its pixels.
    std::optional<golden::Place> unfinished;
    const auto require_whole = [&] {
        if (unfinished) {
            throw files::InputError(recording.string(), unfinished->text(),
                                    "the console takes only whole commands, and this one is cut short");
        }
    };
    while (const golden::Step* step = reader.next()) {
        if (step->kind == golden::Event::Kind::kGp0) {
            if (step->words.size() == step->command.size()) {
                require_whole();
            }
            unfinished = is_whole(step->command) ? std::nullopt : std::optional(step->place);
            if (unfinished) {
                continue;
            }
        }
        if (step->kind == golden::Event::Kind::kCase) {
            cases.push_back({fmt::format("{}: {}", recording.string(), step->text)});
            words = 0;
        } else if (affects_vram(*step)) {
            const bool gp1 = step->kind == golden::Event::Kind::kGp1;
            const std::span<const std::uint32_t> command = gp1 ? step->words : step->command;
            words += 1 + command.size();
            if (words > kMostCaseWords) {
                throw files::InputError(recording.string(), step->place.text(),
                                        "the case is longer than the 1.8 MiB that the console has room for");
            }
            cases.back().commands.push_back({{command.begin(), command.end()}, gp1});
        }
    }
    require_whole();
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
