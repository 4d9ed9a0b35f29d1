// What a piece of terrain is: its ground type, who may go there, and how its texture lies on it.
#pragma once

#include <optional>

#include "tools/demo/land/polygon.hpp"

namespace psx::demo {

struct Cell {
    GridPoint at;
    /// North-west, north-east, south-east, south-west.
    std::array<Corner, 4> corners;
    char lot = 0;
    const Climate* climate = nullptr;

    /// Whether the attribute changes more from north to south than from west to east, so its contours run east.
    bool contours_run_east(Attribute attribute) const;
    /// A texel column for the corner, on a texture 64 wide that runs along those contours.
    int column_along(Attribute attribute, const Corner& corner) const;
    std::uint8_t texture(const Patch& patch) const {
        return static_cast<std::uint8_t>(patch.selector + (climate->texture_set << 5));
    }
};

enum class Cover : std::uint8_t { kGround, kWater, kCliff, kCanopy, kWay };

struct Surface {
    Cover cover = Cover::kGround;
    /// Its texture, ground, flags and walk mask.
    world::Triangle like;
    /// For each corner of the polygon.
    std::vector<world::TexCoord> uv;
    /// Of Cover::kWay.
    WayLayer layer = kWayLayers[0];
};

/// `early` leaves out the bridges that the story builds.
Surface surface_of(const Polygon& polygon, const Cell& cell, const Geography& geography, bool early);

/// A texel of the patch; the nearest, if that is outside.
world::TexCoord texel_of(const Patch& patch, int u, int v);

}  // namespace psx::demo
