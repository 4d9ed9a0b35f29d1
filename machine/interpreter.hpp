// Runs the CPU's instructions, and counts their time.
#pragma once

#include <cstdint>
#include <optional>

#include "machine/console.hpp"

namespace psx::machine::detail {

/// Starts instructions for as long as the clock is before `until`, which must not be past the console's next event. It
/// returns sooner when an interrupt is due, and at a trap of the built-in kernel, whose number it then gives.
/// Where a run is cut into calls has no effect on it.
std::optional<std::uint32_t> run_instructions(Console& console, Clock until);

}  // namespace psx::machine::detail
