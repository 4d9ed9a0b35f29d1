#pragma once

#include "world/data/director_tuning.hpp"
#include "world/data/motion_tuning.hpp"
#include "world/data/names.hpp"
#include "world/data/render_tuning.hpp"
#include "world/data/window_layout.hpp"

namespace psx::world {

/// What the game keeps outside the world's five files: mostly tables in its program. The defaults are our stand-ins,
/// which docs/world-reference.md lists. platform/game replaces them with what it finds among a player's files.
struct Tuning {
    MotionTuning motion;
    DirectorTuning director;
    RenderTuning render;
    WindowTuning windows;
    NameTable names;
};

}  // namespace psx::world
