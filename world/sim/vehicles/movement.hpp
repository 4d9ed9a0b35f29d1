// Probing the ground ahead, and sliding along what may not be entered.
#pragma once

#include <optional>

#include "world/data/save_data.hpp"
#include "world/sim/core/travel_state.hpp"
#include "world/sim/vehicles/player.hpp"
#include "world/sim/vehicles/surroundings.hpp"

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

/// Makes one frame's move, as far as the ground and the objects allow. Writes the player, and the bit of the save that
/// remembers the last triangle. Returns the objects that the move touched or came near. [decomp: renderWorldMapFrame]
Contact move_player(Player& player, WorldBlock& block, const gte::Vector& wanted, TravelState context,
                    const Surroundings& around);

}  // namespace psx::world
