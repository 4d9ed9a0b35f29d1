// What stands on the terrain and is part of its mesh. Each is about its origin, on the ground, and faces south.
#pragma once

#include "tools/demo/land/geography.hpp"

namespace psx::demo {

/// Every building hides a square of ground with this half-width, which is left out so that it cannot be drawn in front.
inline constexpr int kFoundation = 112;

/// Whether that letter of a site's plan is a building, which keeps everyone out of its cell.
bool is_building(char lot);

/// What stands on a lot, if anything. `at` chooses among the variations.
Shape lot_shape(char lot, const GridPoint& at, const Climate& climate);
Shape plant_shape(Plant plant, const GridPoint& at);

}  // namespace psx::demo
