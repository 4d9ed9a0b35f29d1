#pragma once

#include <cstdint>
#include <string>

#include <psxworld/golden/pictures/picture.hpp>
#include "platform/runtime/session.hpp"

namespace psx::cli {

/// One line of state.jsonl, with its end of line. docs/scenarios.md lists the keys.
std::string state_line(std::uint32_t frame, const runtime::Session& session, const golden::Picture& picture);

}  // namespace psx::cli
