// The golden data of a recording: the list of hashes, in which VRAM is the state; VRAM and the screen at the end; and
// the recording as it was accepted. That copy gives the expected picture of any frame, and the command that changed.
#pragma once

#include "golden/sets/member_runner.hpp"

namespace psx::golden {

std::unique_ptr<MemberRunner> open_recording_member(const Member& member);

}  // namespace psx::golden
