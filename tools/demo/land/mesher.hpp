// Turns the geography into the triangles of wmx.obj.
#pragma once

#include "tools/demo/land/geography.hpp"
#include "tools/writers/wmx.hpp"

namespace psx::demo {

/// `early` gives the square as it is before the story has built its bridges.
writers::BlockMesh mesh_square(const Geography& geography, world::Square square, bool early = false);

/// The map's segments, and the story's replacements.
writers::Bytes write_terrain(const Geography& geography);

}  // namespace psx::demo
