// The Jumbo Cactuar, which rises from the desert now and then and fights whoever walks into it.
#pragma once

#include <cstdint>

#include "world/data/director_tuning.hpp"
#include "world/sim/core/random.hpp"
#include "world/sim/encounters/encounters_state.hpp"
#include "world/sim/terrain/terrain.hpp"
#include "world/sim/vehicles/player.hpp"

namespace psx::world {

inline constexpr std::uint16_t kCactuarScene = 712;

/// After the spawn script: finds the Cactuar, if there is one, and hides it.
void bury_cactuar(Encounters& encounters, Objects& objects);

/// One frame of its hiding and surfacing. Returns true if the player has walked into it.
bool advance_cactuar(Encounters& encounters, Objects& objects, Generator generator_a, const Player& player,
                     const Terrain& terrain, const SquareBox& drawn, const DirectorTuning& tuning);

}  // namespace psx::world
