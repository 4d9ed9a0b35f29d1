// The canonical form of a State: every field in order, little-endian, in its own size, with no padding. It is the same
// on the host and on the console. It changes when the state gains a field, so what is stored goes by field name.
#pragma once

#include <cstdint>
#include <span>

#include "world/sim/director/state.hpp"

namespace psx::world {

/// No serialized state is longer.
inline constexpr std::size_t kMaxStateBytes = sizeof(State);

/// Returns the part of `out` that it filled.
std::span<std::uint8_t> serialize(const State& state, std::span<std::uint8_t, kMaxStateBytes> out);

/// The reverse, for bytes that serialize() wrote. False if their length is wrong.
bool deserialize(std::span<const std::uint8_t> bytes, State& state);

}  // namespace psx::world
