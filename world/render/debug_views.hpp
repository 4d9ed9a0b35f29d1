// Views for people who study or mod a world. docs/rendering.md has their keys of colours.
#pragma once

#include <psxworld/world/formats/wmx.hpp>
#include <psxworld/world/render/draw_options.hpp>
#include <psxworld/world/render/scene.hpp>
#include <psxworld/world/render/sheet.hpp>
#include <psxworld/world/state.hpp>

namespace psx::world {

/// What the light multiplies in a view of the terrain; 128 gives white.
packets::Color debug_colour(const Triangle& triangle, TerrainView view);

/// All 1024 x 512 pixels, each taken as a 15-bit colour.
void draw_vram(Layer& layer);

/// The instances, those in range first, as many as fit.
void draw_object_table(Layer& layer, const SheetPlace& font, const Objects& objects);

}  // namespace psx::world
