// One run of a program, with all that it writes. `psxworld run` and `psxworld render` both use it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include <psxworld/golden/recordings/recorder.hpp>
#include "golden/frames/frame_writer.hpp"
#include "platform/program/session.hpp"
#include "platform/runtime/scenario.hpp"
#include "tools/cli/command.hpp"
#include "tools/run/load_report.hpp"

namespace psx::cli {

struct RunOutputs {
    /// Each may be empty.
    std::filesystem::path frames_folder, vram, dump, animation;
    /// The frames that go into the folder: the scenario's shots, and every Nth unless N is 0.
    std::uint32_t every = 0;
    /// The interval for a LoadReport, or 0 for no report.
    std::uint32_t load_interval = 0;
};

class ProgramRun {
public:
    /// The scenario must have a program, and must outlive the run.
    ProgramRun(const runtime::Scenario& scenario, const program::SessionOptions& options, RunOutputs outputs);

    /// Runs a frame, passes its text on to standard output, and returns whether the program can go on.
    bool step(world::Pad pad);
    const program::Session& session() const { return session_; }

    /// Writes what is left, and says how the program ended. If `must_exit`, a program that still runs has failed.
    ExitStatus finish(bool must_exit);

private:
    ExitStatus report_end(bool must_exit) const;

    const runtime::Scenario& scenario_;
    RunOutputs outputs_;
    program::LoadedProgram program_;
    program::Session session_;
    golden::FrameWriter frames_;
    std::optional<golden::Recorder> recorder_;
    std::optional<LoadReport> load_;
    bool tty_ends_in_line_ = false;
};

/// Runs a scenario with a program to its last frame, or until the program stops.
ExitStatus run_program_scenario(const runtime::Scenario& scenario, const program::SessionOptions& options,
                                const RunOutputs& outputs);

}  // namespace psx::cli
