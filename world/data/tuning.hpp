#pragma once

#include "world/data/director_tuning.hpp"
#include "world/data/motion_tuning.hpp"
#include "world/data/render_tuning.hpp"
#include "world/data/window_layout.hpp"

namespace psx::world {

/// The values that no source gives, and that are therefore our own choice. docs/world-reference.md lists them. A disc
/// whose world program is the known one replaces some with the game's.
struct Tuning {
    MotionTuning motion;
    DirectorTuning director;
    RenderTuning render;
    WindowTuning windows;
};

}  // namespace psx::world
