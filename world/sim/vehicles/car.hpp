// Cars burn fuel.
#pragma once

#include "world/sim/state/runtime.hpp"

namespace psx::world {

/// The distance that one item of fuel lasts.
inline constexpr std::uint32_t kFuelRange = 0x20000;

/// The player is driving a car that needs fuel, and the party has none.
bool is_out_of_fuel(const State& state);

void burn_fuel(State& state, Runtime& runtime);

}  // namespace psx::world
