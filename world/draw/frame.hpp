// What the parts of the picture share while one frame is built, and those parts.
#pragma once

#include <cstddef>
#include <span>

#include <psxworld/gte/gte.hpp>
#include "world/draw/atlas.hpp"
#include "world/draw/atmosphere.hpp"
#include "world/draw/draw_options.hpp"
#include "world/draw/pose.hpp"
#include "world/draw/projection.hpp"
#include "world/draw/scene.hpp"
#include "world/sim/state/runtime.hpp"

namespace psx::world {

struct Frame {
    const State& state;
    Runtime& runtime;
    const Atlas& atlas;
    const ModelSizes& sizes;
    Canvas& canvas;
    gte::Gte& gte;
    const DrawOptions& options;
    std::span<ScreenVertex> fast_vertices, all_vertices;
    std::span<Placement> bones;

    Projection projection;
    Atmosphere air;
    FogSlots fog;
    Haze haze;

    const RenderTuning& choices() const { return runtime.data.tuning.render; }

    /// Room for one mesh's vertices, which lasts until the next call.
    ScreenVertex* vertices(std::size_t count) const {
        return count <= fast_vertices.size() ? fast_vertices.data() : all_vertices.data();
    }

    /// Never beyond the last fog slot, where the palettes would be plain again.
    std::int32_t slot_at(std::int32_t depth) const {
        return std::clamp<std::int32_t>(depth >> 3, slot::kNearest, fog.back());
    }
};

void draw_sky(Frame& frame);
void draw_terrain(Frame& frame);
/// With their shadows.
void draw_objects(Frame& frame);

}  // namespace psx::world
