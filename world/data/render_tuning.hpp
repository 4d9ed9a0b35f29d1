// The numbers behind the picture that are not in the world's files.
#pragma once

#include <array>
#include <cstdint>

#include <psxworld/gte/types.hpp>
#include "world/data/globe_mesh.hpp"
#include "world/data/particle_kinds.hpp"
#include "world/data/wmset.hpp"

namespace psx::world {

/// The five slots of the ordering table at which the fog changes the palettes, nearest first.
using FogSlots = std::array<std::int16_t, 5>;

/// A place in VRAM, in 16-bit words.
struct VramPoint {
    std::uint16_t x = 0, y = 0;
};

/// The points of a square, from its north-west corner, that are projected to decide whether the square is drawn.
using CullPoints = std::array<gte::ShortVector, 6>;

struct RenderTuning {
    // A USA disc replaces the members of this first group with the game's own tables. The tags are of the defaults.

    /// What the frame is cleared to. [ours]
    PaddedColor clear_color = {128, 128, 128};
    /// [ours]
    PaddedColor fog_color = {128, 128, 128};
    /// The share of the fog color in the two fogged versions of the palettes, in 4096ths. [ours]
    std::array<std::int16_t, 2> fog_weights = {683, 1365};
    /// Each preset starts where the PC port's fog does [klavierworks]. The steps are [ours].
    FogSlots fog_slots = {1896, 2152, 2408, 2664, 2920};
    FogSlots airborne_fog_slots = {2996, 3196, 3396, 3596, 3796};
    /// The palette entries that are made transparent again after the fog has grayed them. The last entry counts only
    /// while model 79 is in the world. [decomp: func_800A6BE0]
    std::array<VramPoint, 11> transparent_entries = {{{0, 249},
                                                      {32, 229},
                                                      {208, 236},
                                                      {192, 225},
                                                      {0, 226},
                                                      {176, 228},
                                                      {176, 229},
                                                      {224, 230},
                                                      {0, 238},
                                                      {128, 239},
                                                      {0, 253}}};
    /// The GTE's light matrix, each row of which points at a light. Ours has one light, above and to the south-west.
    /// [ours]
    gte::Matrix lights = {{{{-2000, -3277, -1428}, {}, {}}}};
    /// The four corners, the center and a point above it. The last two come third, because only the third point of each
    /// three is tested for depth. [ours]
    CullPoints cull_points = {
        {{0, 0, 0}, {2048, 0, -2048}, {1024, 0, -1024}, {2048, 0, 0}, {0, 0, -2048}, {1024, -2048, -1024}}};
    /// Where the four detail pages go, and where the 16 palettes of each page go. [klavierworks]
    std::array<VramPoint, 4> detail_images = {{{256, 256}, {384, 256}, {512, 256}, {640, 256}}};
    std::array<VramPoint, 4> detail_palettes = {{{320, 224}, {320, 240}, {576, 224}, {576, 240}}};
    /// The values that the picture and the palette animations' counters start from. [ours]
    std::uint16_t first_picture_counter = 0, first_palette_counter = 0;
    GlobeMesh globe = kBuiltInGlobe;
    ParticleKinds particle_kinds = kBuiltInKinds;

    // The rest belong to routines that are not decompiled, and are always [ours].

    /// The gray that the light multiplies, for each of a triangle's four shade levels.
    std::array<std::uint8_t, 4> shade_grays = {128, 96, 64, 48};
    /// The colors of a world whose files have no color zone.
    Zone zone = {.ambient = {110, 115, 130},
                 .tint = {128, 128, 128},
                 .sky_top = {48, 96, 200},
                 .sky_middle = {110, 160, 230},
                 .horizon = {190, 215, 235},
                 .light_colors = {{{{3300, 0, 0}, {3100, 0, 0}, {2600, 0, 0}}}}};
    /// A model is sorted as if it were this much nearer, so that the ground that it stands on does not cover it.
    std::int16_t model_depth_bias = 192;
    /// The rotation between an object and the root bone of its skeletal model.
    gte::Angles skeleton_base;
    /// The shadow of a flying vehicle has faded away at this height above the ground.
    std::int16_t shadow_reach = 5120;
    std::uint16_t padding = 0;
};

}  // namespace psx::world
