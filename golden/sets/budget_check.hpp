// Holds a member's drawing time on a console to its budget.
#pragma once

#include <memory>

#include "golden/recordings/frame_source.hpp"
#include "golden/sets/member_runner.hpp"
#include "platform/runtime/scenario.hpp"

namespace psx::golden {

/// Runs a fresh source to its end. Returns what is wrong, in several lines, or nothing if every frame fits.
std::string check_budget(FrameSource& source, const runtime::Budget& budget);

/// A runner that does what `runner` does and then checks the scenario's budget, if it has one.
std::unique_ptr<MemberRunner> with_budget(std::unique_ptr<MemberRunner> runner, const runtime::Scenario& scenario);

}  // namespace psx::golden
