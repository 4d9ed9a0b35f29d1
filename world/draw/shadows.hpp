// Shadows on the ground. The game's routine is not decompiled: the two quads are from the [wiki], and the rest is
// [ours].
#pragma once

#include <cstdint>

#include "world/draw/frame.hpp"
#include "world/sim/terrain/terrain.hpp"
#include "world/sim/vehicles/player.hpp"

namespace psx::world {

/// The parts of the state that models and their shadows are drawn from.
struct ObjectsInView {
    const Objects& objects;
    const Player& player;
    const Terrain& terrain;
    /// The instances that move with the player.
    ObjectSet with_player;
};

/// Two subtractive quads on the ground, under a person, a bird or a vehicle that is not on rails.
void draw_shadow(Frame& frame, const ObjectsInView& view, const Instance& instance, int index);

}  // namespace psx::world
