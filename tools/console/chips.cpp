#include "tools/console/chips.hpp"

#include <cstring>

#include <psxworld/gpu/gpu.hpp>
#include <psxworld/gte/software_gte.hpp>
#include "platform/ps1/protocol/chips_job.hpp"

namespace psx::console {
namespace {

using ps1::chip_step;
using ps1::ChipStep;
using Words = std::vector<std::uint32_t>;

/// The steps of one case, which end in one check.
Words steps_of(std::span<const GpuCommand> commands) {
    Words steps = {chip_step(ChipStep::kResetGpu)};
    for (const GpuCommand& command : commands) {
        steps.push_back(
            chip_step(command.gp1 ? ChipStep::kGp1 : ChipStep::kGp0, static_cast<std::uint32_t>(command.words.size())));
        steps.insert(steps.end(), command.words.begin(), command.words.end());
    }
    steps.push_back(chip_step(ChipStep::kCheckVram));
    return steps;
}

Words steps_of(const gte::VectorCase& vector_case) {
    Words steps = {chip_step(ChipStep::kResetGte)};
    for (const gte::VectorStep& step : vector_case.steps) {
        if (step.kind == gte::VectorStep::Kind::kWrite) {
            steps.insert(steps.end(), {chip_step(ChipStep::kWriteGte, gte::number(step.reg)), step.value});
        } else if (step.kind == gte::VectorStep::Kind::kCommand) {
            steps.insert(steps.end(), {chip_step(ChipStep::kRunGte), step.value});
        }
    }
    steps.push_back(chip_step(ChipStep::kCheckGte));
    return steps;
}

Words our_result(std::span<const GpuCommand> commands) {
    gpu::Gpu chip;
    for (const GpuCommand& command : commands) {
        if (command.gp1) {
            chip.write_gp1(command.words.front());
        } else {
            chip.write_gp0(command.words);
        }
    }
    Words vram(1024 * 512 / 2);
    for (int y = 0; y < 512; ++y) {
        std::memcpy(&vram[y * 512], chip.vram().row(y).data(), 2048);
    }
    return vram;
}

Words our_result(const gte::VectorCase& vector_case) {
    gte::SoftwareGte chip;
    for (const gte::VectorStep& step : vector_case.steps) {
        if (step.kind == gte::VectorStep::Kind::kWrite) {
            chip.write(step.reg, step.value);
        } else if (step.kind == gte::VectorStep::Kind::kCommand) {
            chip.execute(step.value);
        }
    }
    Words registers(gte::kRegisterCount);
    for (std::size_t i = 0; i < registers.size(); ++i) {
        registers[i] = chip.read(static_cast<gte::Register>(i));
    }
    return registers;
}

/// Runs the cases in as few runs of the emulator as the console's memory allows.
std::vector<ConsoleResult> their_results(std::span<const Words> cases, bool in_full, std::chrono::seconds time_limit) {
    std::vector<ConsoleResult> results;
    while (results.size() < cases.size()) {
        Executable program(program_path("chips.exe"));
        Words job(in_full ? 1 : 0, chip_step(ChipStep::kInFull));
        std::size_t end = results.size();
        do {
            job.insert(job.end(), cases[end].begin(), cases[end].end());
            ++end;
        } while (end < cases.size() && 4 * (job.size() + cases[end].size()) <= program.free_bytes());
        program.append_payload(bytes_of(std::span(job)));
        Emulator emulator({.program = &program, .time_limit = time_limit});
        while (results.size() < end) {
            results.push_back(emulator.evidence());
        }
    }
    return results;
}

ConsoleResult their_result(const Words& steps, bool in_full, std::chrono::seconds time_limit) {
    return their_results({&steps, 1}, in_full, time_limit).front();
}

GpuDisagreement narrow_down(const GpuCase& gpu_case, std::chrono::seconds time_limit) {
    const std::span<const GpuCommand> all = gpu_case.commands;
    std::size_t same = 0;
    std::size_t different = all.size();
    while (same + 1 < different) {
        const std::span<const GpuCommand> half = all.first((same + different) / 2);
        const bool agree = their_result(steps_of(half), false, time_limit).digest == ps1::Digest::of(our_result(half));
        (agree ? same : different) = half.size();
    }
    const std::span<const GpuCommand> commands = all.first(different);
    return {{gpu_case.name, {commands.begin(), commands.end()}},
            picture_of({.words = our_result(commands)}, 1024, 512),
            picture_of(their_result(steps_of(commands), true, time_limit), 1024, 512)};
}

}  // namespace

std::vector<GpuDisagreement> compare_gpus(std::span<const GpuCase> cases, std::chrono::seconds time_limit) {
    std::vector<Words> steps(cases.size());
    std::ranges::transform(cases, steps.begin(), [](const GpuCase& each) { return steps_of(each.commands); });
    const std::vector<ConsoleResult> theirs = their_results(steps, false, time_limit);
    std::vector<GpuDisagreement> disagreements;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        if (theirs[i].digest != ps1::Digest::of(our_result(cases[i].commands))) {
            disagreements.push_back(narrow_down(cases[i], time_limit));
        }
    }
    return disagreements;
}

std::vector<GteDisagreement> compare_gtes(std::span<const gte::VectorCase> cases, std::chrono::seconds time_limit) {
    std::vector<Words> steps(cases.size());
    std::ranges::transform(cases, steps.begin(), [](const gte::VectorCase& each) { return steps_of(each); });
    const std::vector<ConsoleResult> digests = their_results(steps, false, time_limit);
    std::vector<const gte::VectorCase*> suspects;
    std::vector<Words> again;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        if (digests[i].digest != ps1::Digest::of(our_result(cases[i]))) {
            suspects.push_back(&cases[i]);
            again.push_back(steps[i]);
        }
    }

    const std::vector<ConsoleResult> theirs = their_results(again, true, time_limit);
    std::vector<GteDisagreement> disagreements;
    for (std::size_t i = 0; i < suspects.size(); ++i) {
        const Words ours = our_result(*suspects[i]);
        const auto [our, their] = std::ranges::mismatch(ours, theirs[i].words);
        if (our == ours.end() || their == theirs[i].words.end()) {
            throw ConsoleFailure(suspects[i]->name + " gave the emulator two different results");
        }
        disagreements.push_back({suspects[i]->name, static_cast<gte::Register>(our - ours.begin()), *our, *their});
    }
    return disagreements;
}

}  // namespace psx::console
