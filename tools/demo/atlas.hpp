// Where each terrain texture is, and how much ground it covers. The painters and the mesher both read this.
#pragma once

#include "tools/demo/shape.hpp"

namespace psx::demo::atlas {

/// How many map units one texel of a ground texture covers.
inline constexpr int kUnitsPerTexel = 16;

// A land page is a grid of 4 x 4 tiles, and each tile has its own palette. The game's tools color a tile with that
// palette whatever a triangle asks for, so no triangle may take texels from two tiles. Every climate has two pages,
// and all climates share the layout below.
inline constexpr int kTileSize = 64, kTilesAcrossPage = 4, kTilesPerPage = 16, kTilesPerClimate = 2 * kTilesPerPage;
/// The width of ground that one tile covers, in map units: two cells of the terrain's grid.
inline constexpr int kTileSpan = kTileSize * kUnitsPerTexel;

/// Part of tile `index`, which counts through a climate's two pages. By default it is the whole tile.
constexpr Patch tile(int index, int u = 0, int v = 0, int width = kTileSize, int height = kTileSize) {
    return {index % kTilesAcrossPage * kTileSize + u, index % kTilesPerPage / kTilesAcrossPage * kTileSize + v, width,
            height, static_cast<std::uint8_t>(index)};
}

// Ground textures repeat: the last row and column of one are the same as its first.

/// The north-west, north-east, south-west and south-east quarters of a texture that is two tiles wide and high.
using Quarters = std::array<Patch, 4>;
inline constexpr Quarters kGrass = {tile(0), tile(1), tile(2), tile(3)};
inline constexpr Quarters kSand = {tile(4), tile(5), tile(6), tile(7)};
/// Four rock faces seen from the front, from the darkest to the lightest. A triangle of a mountain shows part of one.
inline constexpr std::array<Patch, 4> kRockFaces = {tile(8), tile(9), tile(10), tile(11)};
inline constexpr Patch kMeadow = tile(12), kSnow = tile(13), kCliff = tile(14), kCanopy = tile(15);

// Borders between two kinds of ground. u runs along the border, and v is the distance from it, which is 0 half way
// down the tile. A border therefore follows the land's own outline, and not the grid of the mesh.
inline constexpr Patch kGrassToMeadow = tile(16), kGrassToSand = tile(17), kGrassToRock = tile(18),
                       kSandToRock = tile(19), kRockToSnow = tile(20);
/// A border's tile shows the ground up to this distance on either side of the border.
inline constexpr int kBorderHalfWidth = 640;
/// Further than this from a border, its two kinds of ground are not mixed.
inline constexpr int kBorderReach = 220;

inline constexpr Patch kBroadleaf = tile(21), kConifer = tile(22, 0, 0, 48, 64), kPalm = tile(23);
/// The leaves of kBroadleaf, without the trunk below them.
inline constexpr Patch kBroadleafCrown = tile(21, 0, 0, 64, 48);
inline constexpr Patch kBush = tile(24, 0, 32, 48, 32);
/// A forest seen from the side. Its upper rows are treetops against the sky, and its other rows are opaque.
inline constexpr Patch kForestEdge = tile(24, 0, 0, 64, 32);
inline constexpr Patch kForestTreetops = tile(24, 0, 0, 64, 9), kForestWall = tile(24, 0, 8, 64, 24);

// In the distance a tile has only 15 colors, so the pictures that share a tile have few colors between them.
inline constexpr Patch kPaving = tile(25, 0, 0, 32, 32), kMasonry = tile(25, 0, 32, 32, 32),
                       kBelfry = tile(25, 32, 0, 32, 64);
inline constexpr Patch kHouseFront = tile(26, 0, 0, 32, 32), kHouseSide = tile(26, 0, 32, 32, 32),
                       kTallFront = tile(26, 32, 0, 32, 64);
inline constexpr Patch kRoofTiles = tile(27, 0, 0, 32, 32), kSlates = tile(27, 32, 0, 32, 32),
                       kStripes = tile(27, 0, 32, 32, 32);
inline constexpr Patch kWheat = tile(28, 0, 0, 32, 32), kGreens = tile(28, 32, 0, 32, 32),
                       kFlowerBed = tile(28, 0, 32, 32, 32);
inline constexpr Patch kPlanks = tile(29, 0, 0, 32, 32), kArches = tile(29, 32, 0, 32, 32),
                       kFence = tile(29, 0, 32, 48, 16), kSignboard = tile(29, 0, 48, 24, 16);
inline constexpr Patch kToadstoolCap = tile(30, 0, 0, 32, 32), kToadstoolStalk = tile(30, 32, 0, 32, 32),
                       kBark = tile(30, 0, 32, 32, 32);
inline constexpr Patch kGlass = [] {
    Patch glass = tile(31, 0, 0, 32, 32);
    glass.translucent = glass.glows = true;
    return glass;
}();

// The water sheet. In the surf and the shallows, v is the distance from the shore.
inline constexpr Patch kSurf = {128, 0, 64, 64};
inline constexpr Patch kShallows = {64, 0, 64, 64};
inline constexpr std::array<Patch, 2> kDeeps = {{{0, 64, 64, 64}, {64, 64, 64, 64}}};
/// How far from the shore the surf and the shallows end.
inline constexpr int kSurfReach = 600, kShallowsReach = 2000;

// The road sheet, in the order of WayKind. u runs along the way, and the picture repeats every kWayPeriod map units.
// The game clears the sheet from u = 128 on until late in its story, so every way lies to the left of that.
inline constexpr std::array<Patch, 4> kWays = {
    {{0, 0, 64, 32, 0}, {64, 0, 64, 32, 1}, {0, 32, 64, 32, 2}, {64, 32, 64, 32, 3}}};
inline constexpr int kWayUnitsPerTexel = 20, kWayPeriod = 16 * kWayUnitsPerTexel;

}  // namespace psx::demo::atlas
