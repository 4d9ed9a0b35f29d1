// The shapes that collide, as seen from above. Nothing here looks at a vector's y.
#pragma once

#include <array>
#include <cstdint>

#include "world/data/footprint.hpp"
#include "world/data/position.hpp"

namespace psx::world {

/// Four corners, clockwise, counted from the center or origin of whatever they outline.
using Corners = std::array<gte::Vector, 4>;

/// A footprint's corners on its model's own axes, with a margin added. [decomp: GetFootprintCorners]
Corners footprint_corners(const Footprint& footprint, std::int32_t margin);

Corners turned_corners(Corners corners, Angle by);

/// Whether a mover and an object overlap. `apart` leads from the object's origin to the mover's center. They overlap
/// if the center or a corner of either lies inside the other's corners. Edges that merely cross do not count.
/// [decomp: SlotOutlineOverlaps]
bool outlines_overlap(const gte::Vector& apart, const Corners& mover, const Corners& object);

/// The same for a round object. They overlap if the mover's center or one of its corners lies in the circle, or if the
/// point of the circle that faces the mover lies inside the mover's corners. [decomp: func_800B368C]
bool overlaps_circle(const gte::Vector& apart, const Corners& mover, std::int32_t radius);

}  // namespace psx::world
