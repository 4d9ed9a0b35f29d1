// The Jumbo Cactuar, which rises from the desert near its home, sinks again, and fights a walker who comes close.
#pragma once

#include <cstdint>

#include "world/data/game_data.hpp"
#include "world/sim/core/random.hpp"
#include "world/sim/encounters/encounters_state.hpp"
#include "world/sim/terrain/terrain.hpp"
#include "world/sim/vehicles/player.hpp"

namespace psx::world {

inline constexpr std::uint16_t kCactuarScene = 712;

/// After the spawn script and the party's car: adds the Cactuar at its home, unless the party owns it as a GF.
/// [decomp: func_800AE0C8] A world with our extension section has no game program to give the home. There the Cactuar
/// is the first object of model 94 that the spawn script has made, if any, and its home is where it was made [ours].
void add_cactuar(Encounters& encounters, Objects& objects, bool owned, const GameData& data, Reporter& reporter);

struct CactuarFrame {
    /// The player has come close enough for the battle.
    bool battle = false;
    /// The Cactuar is rising or sinking, and may throw up dust.
    bool stirs_dust = false;
};

/// One frame of its round. While it seeks a spot, every frame makes two draws from generator A, however far away the
/// player is. Only the `loaded` squares can give it a spot. [decomp: func_800B99A4]
CactuarFrame advance_cactuar(Encounters& encounters, Objects& objects, Generator generator_a, const Player& player,
                             const Terrain& terrain, const SquareBox& loaded);

}  // namespace psx::world
