// The layout worked out at every point of the grid: coasts, heights, what grows, and where the ways run.
#pragma once

#include "tools/demo/land/grid.hpp"
#include "tools/demo/shape.hpp"

namespace psx::demo {

/// Where a point lies along the nearest road or railway, and how far to the right of its middle.
struct WayMark {
    static constexpr int kNoWay = -1;

    int way = kNoWay;  ///< in Layout::ways
    int along = 0, aside = 0;
};

enum class Plant : std::uint8_t { kBare, kBroadleaf, kConifer, kPalm, kBush };

/// A plateau rises in terraces. Each begins at this distance inside its edge, with a cliff of this width and height.
inline constexpr std::array<int, 2> kTerraces = {0, 1500};
inline constexpr int kCliffWidth = 170, kCliffHeight = 440;
/// Ways run at least this high, so that they stand clear of water.
inline constexpr int kDeckHeight = 110;

/// What the cliffs add to the height of a point that is `plateau` units inside a plateau's edge.
int terrace_height(int plateau);

/// The letter in Geography::lot of a cell that has a sign.
inline constexpr char kSignLot = '!';

/// The sign that stands in the cell, or null.
const Sign* sign_in(const GridPoint& cell);

struct Geography {
    Geography();

    /// The height of the ground, or of the floor of a forest, to within a few units. It is 0 at sea.
    int height_at(const Point& point) const;
    /// Where the mesh has its vertex for a grid point. Vertices are nudged at random, so that the mesh shows no rows.
    Point vertex(const GridPoint& at) const;

    /// It is the same all over a segment, because a segment names only one texture set.
    Grid<ClimateId> climate;
    /// Distances inside the edge of each kind of ground. Sand is deserts, beaches and bare earth.
    DistanceField land, sand, desert, rock, snow, meadow, forest, plateau;
    /// The height above the sea, without the plateaus' terraces.
    Grid<int> height;
    /// The ground's normal. It is shortened where less sun falls, which bakes shadows into the lighting.
    Grid<Point3> normal;
    /// Roads and railways are kept apart, so that they can cross.
    Grid<WayMark> road, railway;
    std::vector<int> way_lengths;
    /// For each cell, its letter in a site's plan, or 0.
    Grid<char> lot;
    Grid<Plant> plant;
};

}  // namespace psx::demo
