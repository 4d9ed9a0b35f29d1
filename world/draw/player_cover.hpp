// Finds a tree that stands between the player and the camera. The camera does not rise for anything so thin, so a world
// with an extension section shows the player through the tree instead. [ours]
#pragma once

#include <cstdint>

#include "world/sim/camera/camera_state.hpp"
#include "world/sim/terrain/terrain.hpp"

namespace psx::world {

/// How far from the player, toward the camera, the furthest tree stands that covers the player's chest. It is 0 if no
/// tree does. A tree is any triangle of inaccessible ground that the Garden alone may pass over.
std::int32_t distance_to_cover(const Terrain& terrain, const View& view, const Position& player);

}  // namespace psx::world
