// Probing the ground ahead, and sliding along what may not be entered.
#pragma once

#include <optional>

#include "world/sim/terrain/terrain.hpp"
#include "world/sim/vehicles/player.hpp"

namespace psx::world {

/// The triangle that the moving player would be on at `point`, allowed or not. It joins the recent ones.
std::optional<Ground> probe_ground(const Terrain& terrain, Player& player, const Position& point);

struct Move {
    gte::Vector step;
    std::int32_t slide = 0;
    Ground ground;
};

/// The first of eight steps, each turned further from `wanted` to one side, whose five probes all pass.
std::optional<Move> find_move(const Terrain& terrain, Player& player, const gte::Vector& wanted, bool to_left);

}  // namespace psx::world
