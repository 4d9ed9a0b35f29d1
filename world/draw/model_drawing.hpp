// Rigid and skeletal models.
#pragma once

#include <span>

#include "world/draw/frame.hpp"
#include "world/draw/pose.hpp"
#include "world/draw/shadows.hpp"

namespace psx::world {

/// Draws every object that is in range, with its shadow. `bones` is scratch memory for kMaxBones placements.
void draw_objects(Frame& frame, const ObjectsInView& view, const ModelSizes& sizes, std::span<Placement> bones);

}  // namespace psx::world
