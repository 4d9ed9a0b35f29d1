// Chooses the texture of each triangle of the terrain, and lays the texture on the triangle.
#pragma once

#include "tools/demo/land/surface.hpp"

namespace psx::demo {

/// A triangle of a Polygon: what the geography says at its corners, and where they are in the block.
struct Facet {
    std::array<const Corner*, 3> corners{};
    std::array<Point3, 3> points;
};

struct Texturing {
    /// For world::Triangle::texture.
    std::uint8_t selector = 0;
    std::array<world::TexCoord, 3> uv{};
};

Texturing texturing_of(const Facet& facet, const Surface& surface, const Cell& cell);

/// world::Triangle::texture for a patch of the climate's pages: the page << 4 | the palette.
std::uint8_t land_selector(const Climate& climate, const Patch& patch);

/// Texel (u, v) of the patch, counted from its corner. A place outside the patch gives the nearest texel inside.
world::TexCoord texel_of(const Patch& patch, int u, int v);

/// The corner's texel column in a tile that repeats from west to east if `eastward`, and from north to south if not.
int column_along(const Cell& cell, const Corner& corner, bool eastward);

}  // namespace psx::demo
