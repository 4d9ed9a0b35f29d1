// Posing a skeleton, and how large the models are.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <psxworld/gte/gte.hpp>
#include "world/data/game_data.hpp"
#include "world/sim/objects/instance.hpp"

namespace psx::world {

struct Placement {
    gte::Matrix rotation = gte::kIdentity;
    gte::Vector translation;
};

/// As gte::multiply(), which takes the console's CPU several times as long. `a` becomes the GTE's rotation.
gte::Matrix multiply(gte::Gte& gte, const gte::Matrix& a, const gte::Matrix& b);

/// Fills one placement for each bone, starting from the object's own placement `base`. A time between two key frames
/// blends them, and a time past the end holds the last key frame. If the model lacks the clip, its first clip is used;
/// if it has no clip at all, the bones are not turned. The game's routine is not decompiled. [inferred]
/// It overwrites the GTE's rotation.
void pose_skeleton(gte::Gte& gte, const Character& character, ClipTime at, const Placement& base,
                   std::span<Placement> bones);

struct ModelSizes {
    explicit ModelSizes(const GameData& data);

    /// In 4096ths. The game's scale starts at 4096 [decomp: func_800C1718], but what changes it is not known. So a
    /// model that is far larger than its footprint is shrunk to the footprint. People and birds share the leader's
    /// scale. [ours]
    std::int32_t people_scale = gte::kOne, ragnarok_scale = gte::kOne;
    /// For each rigid model, the distance from its origin to its farthest vertex.
    std::array<std::uint16_t, kMaxRigidModels> rigid_radius{};
};

}  // namespace psx::world
