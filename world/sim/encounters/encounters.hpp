// Random battles. The decompilation lacks this routine. [klavierworks] [wiki]
#pragma once

#include <cstdint>
#include <optional>

#include "world/data/game_data.hpp"
#include "world/sim/core/random.hpp"
#include "world/sim/encounters/encounters_state.hpp"
#include "world/sim/vehicles/player.hpp"

namespace psx::world {

/// What the chance of a battle, and the choice of battle, depend on.
struct EncounterInputs {
    const Player& player;
    const SaveData& save;
    /// The scene of the last battle, which is less likely to come again.
    std::uint16_t last_scene = 0;
    const GameData& data;
    Reporter& reporter;
};

/// One frame's chance of a random battle. Generator A decides whether there is a battle, and generator B picks it.
/// Returns the battle's scene.
std::optional<std::uint16_t> roll_encounter(Encounters& encounters, Generator generator_a, Generator generator_b,
                                            const EncounterInputs& inputs);

}  // namespace psx::world
