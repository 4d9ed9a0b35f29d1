// What the parts of the picture share while one frame is built.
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

    /// Never beyond the last fog slot, where the palettes would be plain again.
    std::int32_t otz_at(std::int32_t depth) const {
        return std::clamp<std::int32_t>(depth >> 3, otz::kNearest, fog.back());
    }
};

}  // namespace psx::world
