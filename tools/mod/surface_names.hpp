// A terrain material's name holds the four bytes that say what a triangle is, since names pass through any 3D editor.
// In land-p02-g06-f80-wf7, p is the page and g the ground type, in decimal, and f and w are the flags and the walk
// mask, in hexadecimal. Roads and water have t, their texture byte, in place of p.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tools/assets/meshes.hpp"

namespace psx::mod {

struct Surface {
    /// Only the last four bytes are set.
    world::Triangle like;
    /// The palette is that of the cell under the UVs, as it is unless the name has -cNN after its page.
    bool palette_by_cell = false;
};

std::string surface_name(const world::Triangle& triangle);
/// `name` is in lower case, and may end in what an editor adds to a copy, such as ".001". Throws std::invalid_argument.
Surface parse_surface_name(std::string_view name);

/// The whole land page, water sheet or road sheet.
assets::UvFrame sheet_frame(const world::Triangle& triangle);

}  // namespace psx::mod
