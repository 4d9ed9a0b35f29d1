// The canonical form of a State: every field in order, little-endian, in its own size, with no padding. It is the same
// on the host and on the console. It changes when the state gains a field, so what is stored goes by field name.
#pragma once

#include <cstdint>
#include <span>

#include <psxworld/world/state.hpp>

namespace psx::world {

/// No serialised state is longer.
inline constexpr std::size_t kMaxStateBytes = sizeof(State);

/// Returns the part of `out` that it filled.
std::span<std::uint8_t> serialise(const State& state, std::span<std::uint8_t, kMaxStateBytes> out);

/// The reverse, for bytes that serialise() wrote. False if their length is wrong.
bool deserialise(std::span<const std::uint8_t> bytes, State& state);

}  // namespace psx::world
