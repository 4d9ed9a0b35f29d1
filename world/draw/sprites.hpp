// The pictures of the built-in particles and of the shadow. They are computed as they are uploaded. [ours]
#pragma once

#include "world/data/sprite_layout.hpp"
#include "world/draw/sheet.hpp"

namespace psx::world {

Sheet sprite_sheet();

}  // namespace psx::world
