// Pieces of the terrain, and cutting them where a attribute has a given value. Both sides of an edge cut it at the same
// point, so the mesh has no cracks.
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

/// The attributes of one of the geography's two grids of ways.
struct WayLayer {
    std::size_t index;
    Attribute along, aside;
};
/// A railway is on top where they cross.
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
    /// Whether it lies where the attribute is more than `level`. It must have been cut there.
    bool above(Attribute attribute, int level) const { return most(attribute) > level && least(attribute) >= level; }
    /// The way that all its corners are measured from, if there is one.
    int way(const WayLayer& layer) const;
};

/// Cuts a cell, given clockwise from the north-west, along the shore, the end of the surf, forests' edges, cliffs and
/// ways.
std::vector<Polygon> cut_up(const std::array<Corner, 4>& cell, const Geography& geography);

}  // namespace psx::demo
