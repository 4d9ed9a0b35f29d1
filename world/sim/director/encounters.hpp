// Battles that no script starts.
#pragma once

#include <cstdint>
#include <optional>

#include "world/sim/state/runtime.hpp"

namespace psx::world {

/// Of SaveData::party_abilities.
inline constexpr std::uint8_t kHalfEncounters = 0x04, kNoEncounters = 0x08;

inline constexpr std::uint16_t kCactusScene = 712;

/// One frame's chance of a random battle. Returns its scene.
std::optional<std::uint16_t> roll_encounter(State& state, const GameData& data, Reporter& reporter);

/// After the spawn script: finds the giant cactus, if there is one, and hides it.
void bury_cactus(State& state);
/// One frame of its hiding and surfacing. True if the player has walked into it.
bool meets_cactus(State& state, Runtime& runtime);

}  // namespace psx::world
