// A scenario with a program as a frame source. A packet's origin is the function that wrote it.
#pragma once

#include <memory>

#include "golden/recordings/frame_source.hpp"
#include "platform/runtime/scenario.hpp"

namespace psx::golden {

/// Frames count from 1. The scenario must outlive the source. A program that stops gives empty frames from then on, and
/// `warns` says whether a crash is then reported on standard error.
std::unique_ptr<FrameSource> open_program_source(const runtime::Scenario& scenario,
                                                 const runtime::ScenarioProgram& program, const gpu::Options& options,
                                                 bool warns);

}  // namespace psx::golden
