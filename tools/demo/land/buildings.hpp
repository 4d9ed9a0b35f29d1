// Buildings, plants and signs, which are part of the terrain's mesh. Each shape stands on its origin and faces south.
#pragma once

#include "tools/demo/land/geography.hpp"

namespace psx::demo {

/// Every building hides a square of ground with this half-width. The mesh leaves that square out, because the ordering
/// table might otherwise draw it over the walls.
inline constexpr int kFoundation = 112;

/// The closed ground under a sign reaches this far to either side, and this far to the front and back.
inline constexpr int kSignHalfWidth = 64, kSignHalfDepth = 40;

/// Whether that letter of a site's plan is a building, which keeps everyone out of its cell.
bool is_building(char lot);

/// What stands on a lot, if anything. `at` chooses among the variations.
Shape lot_shape(char lot, const GridPoint& at, const Climate& climate);
Shape plant_shape(Plant plant, const GridPoint& at);
Shape sign_shape();

}  // namespace psx::demo
