// Pieces of the terrain, and cutting them where a measure has a given value. Both sides of an edge cut it at the same
// point, so the mesh has no cracks.
#pragma once

#include "tools/demo/land/survey.hpp"

namespace psx::demo {

/// What the survey says at a corner. kX and kY count from the square's north-west corner.
enum Measure : std::uint8_t {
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
    kMeasures,
};

/// The measures of one of the survey's two grids of ways.
struct WayLayer {
    std::size_t index;
    Measure along, aside;
};
/// A railway is on top where they cross.
inline constexpr std::array<WayLayer, 2> kWayLayers = {{{0, kRailAlong, kRailAside}, {1, kRoadAlong, kRoadAside}}};

struct Corner {
    std::array<int, kMeasures> measures{};
    std::array<int, 2> ways = {WayMark::kNoWay, WayMark::kNoWay};

    int operator[](Measure measure) const { return measures[measure]; }
    int& operator[](Measure measure) { return measures[measure]; }
};

Corner corner_at(const Survey& survey, const GridPoint& at, const Point& origin);
Corner corner_between(const Corner& a, const Corner& b, Real part);

/// Convex, and clockwise from above.
struct Polygon {
    std::vector<Corner> corners;

    int least(Measure measure) const;
    int most(Measure measure) const;
    int mean(Measure measure) const;
    /// Whether it lies where the measure is more than `level`. It must have been cut there.
    bool above(Measure measure, int level) const { return most(measure) > level && least(measure) >= level; }
    /// The way that all its corners are measured from, if there is one.
    int way(const WayLayer& layer) const;
};

/// Cuts a cell, given clockwise from the north-west, along the shore, the end of the surf, forests' edges, cliffs and
/// ways.
std::vector<Polygon> cut_up(const std::array<Corner, 4>& cell, const Survey& survey);

}  // namespace psx::demo
