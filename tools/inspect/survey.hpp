// The checks that are too slow or too fussy for every start: what loads and runs, but is probably a mistake.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>

#include "platform/game/game.hpp"

namespace psx::inspect {

struct TerrainSurvey {
    std::size_t triangles = 0, vertices = 0, triggers = 0;
    std::size_t most_triangles_in_a_block = 0;
    std::map<std::uint8_t, std::size_t> triangles_by_ground;
};

/// The game has loaded without errors.
TerrainSurvey survey_terrain(const game::Game& game, world::Reporter& reporter);
void survey_tables(const game::Game& game, game::Findings& findings);

}  // namespace psx::inspect
