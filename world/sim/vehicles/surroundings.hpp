#pragma once

#include "world/sim/objects/contact.hpp"
#include "world/sim/terrain/terrain.hpp"

namespace psx::world {

/// What the player moves among.
struct Surroundings {
    Terrain terrain;
    Obstacles obstacles;
};

}  // namespace psx::world
