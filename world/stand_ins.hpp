#pragma once

#include <psxworld/world/director/stand_ins.hpp>
#include <psxworld/world/render/stand_ins.hpp>
#include <psxworld/world/vehicles/stand_ins.hpp>

namespace psx::world {

/// The values that no source gives, and that are therefore our own choice. docs/world-reference.md lists them. A disc
/// whose world program is the known one replaces some with the game's.
struct StandIns {
    MotionStandIns motion;
    DirectorStandIns director;
    RenderStandIns render;
};

}  // namespace psx::world
