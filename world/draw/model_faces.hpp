// Turns the faces of a model whose vertices are projected into packets. The game's loops over faces are not decompiled.
// The kinds of packet are known [decomp: func_800A246C]; the culling and the sorting are [inferred].
#pragma once

#include <cstdint>
#include <span>

#include "world/draw/frame.hpp"

namespace psx::world {

/// How the depth of a face becomes a slot of the ordering table: `(offset + (depth << stretch)) / 8`.
struct FaceSorting {
    std::int32_t offset = 0;
    std::int32_t stretch = 0;
};

/// How many more packets the rigid models of a frame may have.
struct RigidBudget {
    std::size_t triangles = SIZE_MAX, quads = SIZE_MAX;
};

/// Draws both sides of every face, unlit, in one color. [klavierworks]
void link_rigid_faces(Frame& frame, const RigidModel& mesh, const ScreenVertex* vertices, FaceSorting sorting,
                      packets::Color color, RigidBudget& budget);

struct SkinLook {
    /// Where the model's textures are in VRAM.
    std::span<const VramAllocation> textures;
    /// Multiplies each face's own color.
    packets::Color tint;
    /// Draws a pale, see-through shape in place of the textures. [ours]
    bool silhouette = false;
};

/// Draws the faces whose front is toward the eye.
void link_skeletal_faces(Frame& frame, const Character& character, const ScreenVertex* vertices, FaceSorting sorting,
                         const SkinLook& look);

}  // namespace psx::world
