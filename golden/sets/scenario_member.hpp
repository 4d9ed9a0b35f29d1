// The golden data of a scenario of the world: the list of hashes, the log of frames, and its shots.
#pragma once

#include "golden/sets/member_runner.hpp"
#include "platform/runtime/scenario.hpp"

namespace psx::golden {

std::unique_ptr<MemberRunner> open_scenario_member(const Member& member, runtime::Scenario scenario);

}  // namespace psx::golden
