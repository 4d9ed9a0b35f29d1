// Every picture of the world but the models', in its place in VRAM.
#pragma once

#include "tools/demo/land/geography.hpp"
#include "tools/writers/wmset.hpp"

namespace psx::demo {

/// Section 37.
using WorldPictures = std::array<writers::TimPicture, 36>;

inline constexpr std::size_t kSunPicture = 8, kMoonPicture = 9;

/// Gives texl.obj, and adds the pages' half-size copies to `pictures`.
writers::Bytes paint_land(WorldPictures& pictures);
/// Also writes the sections that animate it.
void paint_water(WorldPictures& pictures, writers::Wmset& wmset);
void paint_ways(writers::Wmset& wmset);
void paint_sky(WorldPictures& pictures);
void paint_map(const Geography& geography, WorldPictures& pictures);

}  // namespace psx::demo
