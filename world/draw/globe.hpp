#pragma once

#include <cstdint>

#include "world/draw/scene.hpp"
#include "world/draw/sheet.hpp"

namespace psx::world {

/// The map's picture, in texels. One is 1024 units.
inline constexpr packets::Size kMapPicture = {256, 192};
inline constexpr packets::Point kGlobeCenter = {260, 180};

/// Of a point of the screen on the globe, which is lit from the lower right.
std::int32_t globe_gray(packets::Point point);

/// The map round `player`, on a mesh that looks like a ball.
void draw_globe(Layer& layer, const SheetPlace& map, const Position& player);

}  // namespace psx::world
