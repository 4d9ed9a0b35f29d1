// Triangles of the ground that give spells.
#pragma once

#include <cstdint>
#include <optional>

#include "world/sim/state/runtime.hpp"

namespace psx::world {

/// The record of section 34 for that triangle.
std::optional<std::uint8_t> draw_point_on(Bytes section, TriangleId triangle);

/// For live frames: starts the dialogue at a press of Cross, and carries it on.
void visit_draw_point(State& state, const GameData& data, Events& events);

/// Counts this frame's steps, which in time refill the points.
void count_steps(State& state);

}  // namespace psx::world
