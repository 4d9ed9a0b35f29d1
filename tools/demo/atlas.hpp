// Where each picture is, and how much ground it covers. The painters and the terrain's mesher both go by this.
#pragma once

#include "tools/demo/shape.hpp"

namespace psx::demo::atlas {

/// Of the ground's textures.
inline constexpr int kUnitsPerTexel = 16;

// Every climate has two pages with this layout. A square of ground repeats, and its last row and column equal its
// first.
inline constexpr Patch kGrass = {0, 0, 128, 128, 0x00};
inline constexpr Patch kSand = {128, 0, 128, 128, 0x01};
inline constexpr Patch kRock = {0, 128, 128, 128, 0x02};
inline constexpr Patch kCanopy = {128, 128, 64, 64, 0x03};
inline constexpr Patch kPaving = {192, 128, 32, 32, 0x04};
inline constexpr Patch kWheat = {224, 128, 32, 32, 0x05};
inline constexpr Patch kGreens = {192, 160, 32, 32, 0x06};
inline constexpr Patch kPlanks = {224, 160, 32, 32, 0x07};
inline constexpr Patch kHouseFront = {128, 192, 32, 32, 0x08};
inline constexpr Patch kHouseSide = {160, 192, 32, 32, 0x09};
inline constexpr Patch kMasonry = {192, 192, 32, 32, 0x0A};
inline constexpr Patch kArches = {224, 192, 32, 32, 0x0B};
inline constexpr Patch kTiles = {128, 224, 32, 32, 0x0C};
inline constexpr Patch kSlates = {160, 224, 32, 32, 0x0D};
inline constexpr Patch kStripes = {192, 224, 32, 32, 0x0E};
inline constexpr Patch kGlass = {224, 224, 32, 32, 0x0F, true, true};

// A border between two grounds. u runs along it, and v is the distance from it, which is 0 half way down. So a border
// goes wherever the land has it, and not along the mesh's grid.
inline constexpr Patch kGrassToMeadow = {0, 0, 64, 96, 0x10};
inline constexpr Patch kGrassToSand = {64, 0, 64, 96, 0x11};
inline constexpr Patch kGrassToRock = {128, 0, 64, 96, 0x12};
inline constexpr Patch kSandToRock = {192, 0, 64, 96, 0x13};
inline constexpr Patch kRockToSnow = {0, 96, 64, 64, 0x14};
/// The two grounds are unmixed beyond this distance.
inline constexpr int kBorderReach = 220;

inline constexpr Patch kMeadow = {64, 96, 64, 64, 0x15};
inline constexpr Patch kSnow = {128, 96, 64, 64, 0x16};
inline constexpr Patch kCliff = {192, 96, 64, 64, 0x17};
inline constexpr Patch kBroadleaf = {0, 160, 64, 64, 0x18};
inline constexpr Patch kConifer = {64, 160, 48, 64, 0x19};
inline constexpr Patch kPalm = {112, 160, 64, 64, 0x1A};
inline constexpr Patch kTallFront = {176, 160, 32, 64, 0x1B};
inline constexpr Patch kBelfry = {208, 160, 32, 64, 0x1C};
inline constexpr Patch kForestEdge = {0, 224, 64, 32, 0x1D};
inline constexpr Patch kFence = {64, 224, 48, 16, 0x1E};
inline constexpr Patch kBush = {112, 224, 48, 32, 0x1F};

// The water sheet. v is the distance from the shore in the first two.
inline constexpr Patch kSurf = {128, 0, 64, 64};
inline constexpr Patch kShallows = {64, 0, 64, 64};
inline constexpr std::array<Patch, 2> kDeeps = {{{0, 64, 64, 64}, {64, 64, 64, 64}}};
inline constexpr int kSurfReach = 600, kShallowsReach = 2000;

// The road sheet, in the order of WayKind. u runs along the way, and repeats every kWayPeriod units.
inline constexpr std::array<Patch, 4> kWays = {
    {{0, 0, 64, 32, 0}, {64, 0, 64, 32, 1}, {0, 32, 64, 32, 2}, {64, 32, 64, 32, 3}}};
inline constexpr int kWayUnitsPerTexel = 20, kWayPeriod = 16 * kWayUnitsPerTexel;

}  // namespace psx::demo::atlas
