#pragma once

#include <array>
#include <cstdint>

#include <psxworld/gte/types.hpp>
#include "world/data/particle_kinds.hpp"
#include "world/data/wmset.hpp"

namespace psx::world {

/// The slots S0 to S4 of the ordering table at which the palettes change, nearest first.
using FogSlots = std::array<std::int16_t, 5>;

struct RenderTuning {
    PaddedColor fog_color = {128, 128, 128};
    /// Of the fog color in the two stored versions of the palettes, in 4096ths.
    std::array<std::int16_t, 2> fog_weights = {683, 1365};
    FogSlots fog_slots = {1896, 2152, 2408, 2664, 2920};
    FogSlots airborne_fog_slots = {2996, 3196, 3396, 3596, 3796};

    /// Each row points at a light. The one light is above and to the south-west.
    gte::Matrix lights = {{{{-2000, -3277, -1428}, {}, {}}}};
    /// What the light multiplies, by a triangle's shade level.
    std::array<std::uint8_t, 4> shade_grays = {128, 96, 64, 48};
    /// For files that have no zone.
    Zone zone = {.ambient = {110, 115, 130},
                 .tint = {128, 128, 128},
                 .sky_top = {48, 96, 200},
                 .sky_middle = {110, 160, 230},
                 .horizon = {190, 215, 235},
                 .light_colors = {{{{3300, 0, 0}, {3100, 0, 0}, {2600, 0, 0}}}}};

    /// A model sorts as if it were this much nearer, which keeps it above the ground that it stands on.
    std::int16_t model_depth_bias = 192;
    /// What a skeletal model's root hangs from.
    gte::Angles skeleton_base;
    /// A flier's shadow is gone at this height above the ground.
    std::int16_t shadow_reach = 5120;
    std::uint16_t padding = 0;

    ParticleKinds particle_kinds = kBuiltInKinds;
};

}  // namespace psx::world
