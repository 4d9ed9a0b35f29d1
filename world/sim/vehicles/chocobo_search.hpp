// A dismounted chocobo's search for a way to leave by. The search goes from triangle to triangle, each time through the
// edge that lies most nearly ahead. It tries up to eight directions, backs up at dead ends, and keeps the longest path.
// [klavierworks]
#pragma once

#include <array>
#include <optional>

#include "world/sim/vehicles/player.hpp"
#include "world/sim/vehicles/surroundings.hpp"
#include "world/sim/vehicles/vehicles_state.hpp"

namespace psx::world {

/// Two of a triangle's three edges, by number.
struct EdgeRanking {
    /// The edge that lies most nearly ahead. Of several that tie, the last.
    std::size_t best = 0;
    /// The edge that is neither the nearest nor the furthest. If two edges tie, the game leaves this unset.
    std::optional<std::size_t> second;
};

/// `to_midpoints` lead from the triangle's centroid to the middle of each edge. [decomp: func_800B97A0]
EdgeRanking rank_edges(const std::array<gte::Vector, 3>& to_midpoints, Angle direction);

void start_path_search(ChocoboRun& run, const Player& player);

/// One frame of the search, if a search is under way. The search stays within `drawn`, the squares that are in memory.
void advance_path_search(ChocoboRun& run, const Surroundings& around, const SquareBox& drawn);

}  // namespace psx::world
