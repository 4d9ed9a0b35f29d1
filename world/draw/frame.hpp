// What the terrain, the models, the shadows and the particles of one frame are all drawn with.
#pragma once

#include <cstddef>
#include <span>

#include <psxworld/gte/gte.hpp>
#include "world/draw/atlas.hpp"
#include "world/draw/atmosphere.hpp"
#include "world/draw/projection.hpp"
#include "world/draw/scene.hpp"

namespace psx::world {

struct Frame {
    const GameData& data;
    const Atlas& atlas;
    SceneBuilder& builder;
    gte::Gte& gte;
    /// Scratch memory: the console's scratchpad, which may be empty, and room for the largest mesh.
    std::span<ScreenVertex> fast_vertices, all_vertices;

    const Camera& camera;
    Projection projection;
    Atmosphere atmosphere;
    FogSlots fog;
    Haze haze;

    const RenderTuning& tuning() const { return data.tuning.render; }

    /// Room for one mesh's vertices, which lasts until the next call.
    ScreenVertex* vertices(std::size_t count) const {
        return count <= fast_vertices.size() ? fast_vertices.data() : all_vertices.data();
    }

    /// The ordering table's slot for a depth. It is never beyond the last fog slot, where the palettes are plain
    /// again. [inferred]
    std::int32_t otz_at(std::int32_t depth) const {
        return std::clamp<std::int32_t>(depth >> 3, otz::kNearest, fog.back());
    }
};

}  // namespace psx::world
