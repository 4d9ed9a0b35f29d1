// Probing the ground ahead of the player. Every probe that finds a new triangle puts that triangle at the front of the
// player's recent ones, and those decide between triangles that share an edge or lie over one another. So which points
// are probed, and in what order, is part of the rules.
#pragma once

#include <array>
#include <optional>

#include "world/sim/terrain/terrain.hpp"
#include "world/sim/vehicles/player.hpp"
#include "world/sim/vehicles/traits.hpp"

namespace psx::world {

/// The triangle at `point` that the player would take if none of the recent ones were there, whether or not the player
/// may enter it. A flier takes the highest. Any other vehicle takes the nearest to its own level, within kMaxStep
/// unless a forest is involved. [decomp: func_800A2920]
std::optional<Ground> find_new_ground(const Terrain& terrain, const Player& player, const Position& point);

/// One probe. Returns the ground at `point` if the probe passes, which it does if `traits` may enter the triangle.
/// A recent triangle that holds the point is taken with no test of its altitude. Otherwise find_new_ground() decides,
/// and its triangle joins the recent ones. [decomp: func_800A2920]
std::optional<Ground> probe_ground(const Terrain& terrain, Player& player, const VehicleTraits& traits,
                                   const Position& point);

/// A move whose five probes have all passed.
struct Move {
    gte::Vector step;
    /// The angle by which the wanted move was turned to give `step`.
    std::int32_t slide = 0;
    /// The ground under the center probe.
    Ground ground;
};

/// A fan is eight candidate moves: the wanted move, and then each turned further to one side. These are the first
/// candidate of each fan that the ground allows.
struct FanResults {
    std::optional<Move> left, right;
};

/// Probes both fans, square by square, starting with the side of Player::slides_left. Writes the player's recent
/// triangles. [decomp: renderWorldMapFrame, func_800A26E8]
FanResults probe_fans(const Terrain& terrain, Player& player, const VehicleTraits& traits, const gte::Vector& wanted);

}  // namespace psx::world
