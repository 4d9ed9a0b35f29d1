// What a piece of terrain is: its ground type, and who may go there.
#pragma once

#include "tools/demo/land/polygon.hpp"

namespace psx::demo {

/// One cell of the terrain's grid, as the mesher works on it.
struct Cell {
    GridPoint at;
    /// North-west, north-east, south-east, south-west.
    std::array<Corner, 4> corners;
    /// Its letter in a site's plan, or 0.
    char lot = 0;
    const Climate* climate = nullptr;
};

/// What a polygon is covered with. This decides its height and how its texture lies.
enum class Cover : std::uint8_t { kGround, kSurf, kShallows, kDeepWater, kCliff, kCanopy, kWay };

struct Surface {
    Cover cover = Cover::kGround;
    /// The ground type, flags and walk mask of the polygon's triangles.
    world::Triangle like;
    /// For Cover::kWay: whether it is the road or the railway.
    WayLayer layer = kWayLayers[0];

    bool is_water() const { return cover == Cover::kSurf || cover == Cover::kShallows || cover == Cover::kDeepWater; }
};

/// `early` leaves out the bridges that the story builds.
Surface surface_of(const Polygon& polygon, const Cell& cell, const Geography& geography, bool early);

}  // namespace psx::demo
