#pragma once

#include <span>

#include "platform/runtime/start_settings.hpp"

namespace psx::cli {

/// What a scenario's `place` may name: "new-game", then the demo's places. They are the same whichever game is open, so
/// that the demo's files give the same frames however they are packed.
std::span<const runtime::NamedStart> places();

}  // namespace psx::cli
