// Every picture of the world but the models' textures, each in its place in VRAM.
#pragma once

#include "tools/demo/land/geography.hpp"
#include "tools/writers/wmset.hpp"

namespace psx::demo {

/// wmset section 37. The game and its tools know each picture by its index, and expect all 36.
using WorldPictures = std::array<writers::TimPicture, 36>;

/// Indices of WorldPictures. Pictures 0 to 7 are the far pages of the texture sets. [wiki]
namespace world_picture {
inline constexpr std::size_t kFarSea = 8, kMoon = 9, kClouds = 10, kMap = 11, kRoundShadow = 12, kSquareShadow = 13,
                             kPuff = 14, kLeaf = 15, kFirstWater = 16, kViewCone = 24, kMapCursor = 25, kShadow = 34,
                             kBarrier = 35;
/// The game keeps effects in pictures 26 to 33. The demo uses the first two of them for these.
inline constexpr std::size_t kNeedle = 26, kSun = 27, kFirstSpareEffect = 28;
}  // namespace world_picture

/// Returns texl.obj, and adds the far pages, which are its pages at half size, to `pictures`.
writers::Bytes paint_land(WorldPictures& pictures);
/// Adds the water's tiles to `pictures`, and the sections that animate them to `wmset`.
void paint_water(WorldPictures& pictures, writers::Wmset& wmset);
/// Sections 6 and 38: roads and railways.
void paint_ways(writers::Wmset& wmset);
void paint_sky(WorldPictures& pictures);
void paint_map(const Geography& geography, WorldPictures& pictures);
/// Shadows, particles and the barrier.
void paint_effects(WorldPictures& pictures);

}  // namespace psx::demo
