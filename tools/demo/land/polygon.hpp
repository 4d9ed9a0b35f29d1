// Cuts the cells of the terrain into polygons, along the lines where an attribute has a given value, such as the shore.
// The two cells that share an edge cut it at the same point, so the mesh has no cracks.
#pragma once

#include "tools/demo/land/geography.hpp"

namespace psx::demo {

/// What the geography says at a corner. kX and kY count from the square's north-west corner.
enum Attribute : std::uint8_t {
    kX,
    kY,
    kHeight,
    kLand,
    kSand,
    kDesert,
    kRock,
    kSnow,
    kMeadow,
    kForest,
    kPlateau,
    kNormalX,
    kNormalY,
    kNormalZ,
    kRoadAlong,
    kRoadAside,
    kRailAlong,
    kRailAside,
    kAttributeCount,
};

/// Roads and railways are kept in separate layers, so that they can cross. This names one layer's attributes.
struct WayLayer {
    std::size_t index;
    Attribute along, aside;
};
/// The railways come first, so a railway lies on top where it crosses a road.
inline constexpr std::array<WayLayer, 2> kWayLayers = {{{0, kRailAlong, kRailAside}, {1, kRoadAlong, kRoadAside}}};

struct Corner {
    std::array<int, kAttributeCount> attributes{};
    std::array<int, 2> ways = {WayMark::kNoWay, WayMark::kNoWay};

    int operator[](Attribute attribute) const { return attributes[attribute]; }
    int& operator[](Attribute attribute) { return attributes[attribute]; }
};

Corner corner_at(const Geography& geography, const GridPoint& at, const Point& origin);
Corner corner_between(const Corner& a, const Corner& b, Real part);

/// Convex, and clockwise from above.
struct Polygon {
    std::vector<Corner> corners;

    int least(Attribute attribute) const;
    int most(Attribute attribute) const;
    int mean(Attribute attribute) const;
    /// Whether the polygon lies where the attribute is above `level`. The cell must have been cut at that level.
    bool above(Attribute attribute, int level) const { return most(attribute) > level && least(attribute) >= level; }
    /// The way that is nearest to all its corners, or WayMark::kNoWay if they disagree.
    int way(const WayLayer& layer) const;
};

/// Cuts a cell, given clockwise from the north-west, along the shore, the end of the surf, forests' edges, cliffs and
/// ways.
std::vector<Polygon> cut_up(const std::array<Corner, 4>& cell, const Geography& geography);

}  // namespace psx::demo
