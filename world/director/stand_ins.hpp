#pragma once

namespace psx::world {

struct DirectorStandIns {};

}  // namespace psx::world
