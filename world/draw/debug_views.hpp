// Views for people who study or mod a world. docs/rendering.md says what their colors mean. [ours]
#pragma once

#include "world/data/wmx.hpp"
#include "world/draw/draw_options.hpp"
#include "world/draw/scene.hpp"
#include "world/draw/sheet.hpp"
#include "world/sim/objects/instance.hpp"

namespace psx::world {

/// A triangle's color in a debug view of the terrain. The light multiplies it, and 128 gives white.
packets::Color debug_color(const Triangle& triangle, TerrainView view);

/// Shows all 1024 x 512 pixels of VRAM, each taken as a 15-bit color.
void draw_vram(Layer& layer);

/// Lists one page of the instances, starting with those that are in range.
void draw_object_table(Layer& layer, const SheetPlace& font, const Objects& objects, std::int32_t page);
std::int32_t object_table_pages(const Objects& objects);

}  // namespace psx::world
