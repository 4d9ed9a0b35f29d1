#pragma once

namespace psx::world {

struct RenderStandIns {};

}  // namespace psx::world
