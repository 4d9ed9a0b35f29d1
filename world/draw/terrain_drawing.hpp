// The terrain as Gouraud-shaded, textured triangles.
#pragma once

#include "world/draw/draw_options.hpp"
#include "world/draw/frame.hpp"
#include "world/sim/scenery/scenery_state.hpp"
#include "world/sim/terrain/terrain.hpp"

namespace psx::world {

void draw_terrain(Frame& frame, const Terrain& terrain, const SceneryState& scenery, TerrainView colors);

}  // namespace psx::world
