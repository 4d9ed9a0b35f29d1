// The terrain as Gouraud-shaded, textured triangles.
#pragma once

#include "world/draw/draw_options.hpp"
#include "world/draw/frame.hpp"
#include "world/sim/scenery/scenery_state.hpp"
#include "world/sim/terrain/terrain.hpp"

namespace psx::world {

/// What is added to each vertex of a square's block to make it count from the eye. The terrain is then projected with
/// no translation, so that neighboring blocks meet exactly. `eye` is eye_offset(). [decomp: setWorldMapTransVector]
gte::Vector terrain_offset(const gte::Vector& eye, Square origin, Square square);

/// `vehicle` is the player's, which decides how far the game draws. It changes the GTE's matrices and colors.
void draw_terrain(Frame& frame, const Terrain& terrain, const SceneryState& scenery, std::uint8_t vehicle,
                  TerrainView colors);

}  // namespace psx::world
