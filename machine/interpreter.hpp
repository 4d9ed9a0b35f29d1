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

/// What a run of instructions may change, besides the clock.
enum class Effects : std::uint8_t {
    kAny,
    /// The general registers, HI and LO, but not memory, the instruction cache or the GTE. A store is allowed if the
    /// memory already holds its value.
    kRegistersOnly,
};

/// Like run_instructions(), but it stops before any instruction that reaches a device or COP0, raises an exception or
/// has other effects than these. It may stop before others too, even the first.
void run_ordinary_instructions(Console& console, Clock until, Effects effects);

}  // namespace psx::machine::detail
