// The sections of wmset that are tables of places and numbers.
#pragma once

#include "tools/demo/land/geography.hpp"
#include "tools/writers/wmset.hpp"

namespace psx::demo {

/// Landing points, objects' places, the map's destinations and the draw points.
void write_positions(const Geography& geography, writers::Wmset& wmset);
void write_encounters(const Geography& geography, writers::Wmset& wmset);
/// The color zones, the sun and the moon.
void write_skies(writers::Wmset& wmset);

}  // namespace psx::demo
