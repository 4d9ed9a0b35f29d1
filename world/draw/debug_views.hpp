// Views for people who study or mod a world. docs/rendering.md has their keys of colors.
#pragma once

#include "world/data/wmx.hpp"
#include "world/draw/draw_options.hpp"
#include "world/draw/scene.hpp"
#include "world/draw/sheet.hpp"
#include "world/sim/objects/instance.hpp"

namespace psx::world {

/// What the light multiplies in a view of the terrain; 128 gives white.
packets::Color debug_color(const Triangle& triangle, TerrainView view);

/// All 1024 x 512 pixels, each taken as a 15-bit color.
void draw_vram(Layer& layer);

/// The instances, those in range first, as many as fit.
void draw_object_table(Layer& layer, const SheetPlace& font, const Objects& objects, std::int32_t page);
std::int32_t object_table_pages(const Objects& objects);

}  // namespace psx::world
