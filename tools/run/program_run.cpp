#include "tools/run/program_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include <psxworld/golden/pictures/png.hpp>
#include <psxworld/golden/recordings/player.hpp>
#include "golden/recordings/vram_crc.hpp"
#include "platform/files/terminal.hpp"
#include "platform/files/text.hpp"

namespace psx::cli {
namespace {

/// The lines of registers follow the first line as they are.
void print_report(const std::string& name, const std::string& report) {
    const std::size_t first_line_end = std::min(report.find('\n'), report.size());
    files::print_error(name + ": " + report.substr(0, first_line_end));
    if (first_line_end < report.size()) {
        fmt::print(stderr, "{}\n", report.substr(first_line_end + 1));
    }
}

/// A process keeps only eight bits of its status, and a failure must not turn into 0.
ExitStatus status_of_exit_code(int code) {
    return code != 0 && code % 256 == 0 ? ExitStatus::kCheckFailed : static_cast<ExitStatus>(code & 255);
}

}  // namespace

ProgramRun::ProgramRun(const runtime::Scenario& scenario, const program::SessionOptions& options, RunOutputs outputs)
    : scenario_(scenario),
      outputs_(std::move(outputs)),
      program_(program::load_program(scenario.program.value_or(runtime::ScenarioProgram()).settings)),
      session_(program_, options),
      frames_(outputs_.animation) {
    if (!outputs_.dump.empty()) {
        recorder_.emplace(session_.machine().gpu(), outputs_.dump);
    }
    if (outputs_.load_interval != 0) {
        load_.emplace(outputs_.load_interval);
    }
}

bool ProgramRun::step(world::Pad pad) {
    const bool goes_on = session_.step(pad);
    machine::Machine& machine = session_.machine();
    const std::uint32_t frame = session_.frame();
    if (const std::string text = machine.take_tty(); !text.empty()) {
        std::fwrite(text.data(), 1, text.size(), stdout);
        std::fflush(stdout);
        tty_ends_in_line_ = text.back() != '\n';
    }
    for (const std::string& warning : machine.take_warnings()) {
        files::print_warning(fmt::format("{}: frame {}: {}", program_.name, frame, warning));
    }
    const bool is_shot =
        std::ranges::binary_search(scenario_.shots, frame) || (outputs_.every != 0 && frame % outputs_.every == 0);
    const bool is_kept = !outputs_.frames_folder.empty() && (is_shot || !goes_on);
    if (is_kept || frames_.animates()) {
        frames_.add(golden::display_picture(machine.gpu()), {.pal = machine.gpu().display_registers().mode.pal()},
                    is_kept ? outputs_.frames_folder / runtime::shot_name(frame) : "");
    }
    if (load_ && goes_on) {
        load_->add(machine.frame_load());
    }
    return goes_on;
}

ExitStatus ProgramRun::report_end(bool must_exit) const {
    const std::optional<machine::Stop>& stop = session_.machine().stop();
    if (!stop && must_exit) {
        print_report(program_.name,
                     fmt::format("the program has not exited after {} frames; it runs or hangs here:\n{}",
                                 session_.frame(), session_.describe_position()));
        return ExitStatus::kCheckFailed;
    }
    if (!stop) {
        if (const std::optional<std::string> silence = session_.describe_silence()) {
            print_report(program_.name, "note: " + *silence);
        }
        return ExitStatus::kFine;
    }
    if (stop->kind != machine::Stop::Kind::kExit || stop->exit_code != 0) {
        print_report(program_.name, session_.describe_stop());
    }
    if (stop->kind == machine::Stop::Kind::kExit) {
        return status_of_exit_code(stop->exit_code);
    }
    return stop->kind == machine::Stop::Kind::kCrash ? ExitStatus::kCheckFailed : ExitStatus::kBadInput;
}

ExitStatus ProgramRun::finish(bool must_exit) {
    const gpu::Vram& vram = session_.machine().gpu().vram();
    frames_.finish();
    if (recorder_) {
        recorder_->finish();
    }
    if (!outputs_.vram.empty()) {
        golden::write_png(outputs_.vram, golden::vram_picture(vram));
    }
    files::print_lines((tty_ends_in_line_ ? "\n" : "") + (load_ ? load_->text() : ""));
    const ExitStatus status = report_end(must_exit);
    files::print_lines(golden::frames_and_crc_line(session_.frame(), vram));
    return status;
}

ExitStatus run_program_scenario(const runtime::Scenario& scenario, const program::SessionOptions& options,
                                const RunOutputs& outputs) {
    ProgramRun run(scenario, options, outputs);
    for (std::uint32_t frame = 1; frame <= scenario.frames && run.step(scenario.pads.at(frame)); ++frame) {
    }
    return run.finish(scenario.program && scenario.program->exit_code);
}

}  // namespace psx::cli
