// A scenario that runs a PlayStation program, as a member of a golden set.
//
// Its golden data is a hash of the screen and of VRAM for each frame, the shots, the program's text, and the version of
// the machine's cycle model. The GPU's traffic is kept as a recording too, so that a failure in any frame can show the
// expected picture and the primitives that changed.
#pragma once

#include <memory>

#include "golden/sets/member_runner.hpp"
#include "platform/runtime/scenario.hpp"

namespace psx::golden {

/// Loads the program, and throws files::InputError if it cannot.
std::unique_ptr<MemberRunner> open_program_member(const Member& member, runtime::Scenario scenario,
                                                  const runtime::ScenarioProgram& program);

}  // namespace psx::golden
