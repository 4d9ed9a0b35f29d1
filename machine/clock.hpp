// The machine's time.
#pragma once

#include <cstdint>
#include <limits>

namespace psx::machine::detail {

/// CPU clocks since power-on, or a span of them.
using Clock = std::uint64_t;

/// The time of an event that is not scheduled.
inline constexpr Clock kNever = std::numeric_limits<Clock>::max();

}  // namespace psx::machine::detail
