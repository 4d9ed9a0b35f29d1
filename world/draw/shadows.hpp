// Shadows on the ground.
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
    /// Bit `n` is set if instance `n` moves with the player.
    std::uint64_t with_player = 0;
};

/// Two subtractive quads on the ground, under a person, a bird or a vehicle that is not on rails.
void draw_shadow(Frame& frame, const ObjectsInView& view, const Instance& instance, int index);

}  // namespace psx::world
