// Posing a skeleton, and how large the models are.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "world/data/game_data.hpp"
#include "world/sim/objects/instance.hpp"

namespace psx::world {

struct Placement {
    gte::Matrix rotation = gte::kIdentity;
    gte::Vector translation;
};

/// Fills one placement for each bone, in the space that `base` leads to. A time between two keys blends them, and one
/// past the last key holds it. A clip that the model lacks gives its first, or with none the bones unturned.
void pose_skeleton(const Character& character, ClipTime at, const Placement& base, std::span<Placement> bones);

struct ModelSizes {
    explicit ModelSizes(const GameData& data);

    /// In 4096ths. The files do not say in what units a skeletal model is, so one that is far larger than its footprint
    /// is shrunk to it. The people and the birds all follow the leader.
    std::int32_t people_scale = gte::kOne, ragnarok_scale = gte::kOne;
    /// No vertex is farther from its model's origin.
    std::array<std::uint16_t, kMaxRigidModels> rigid_radius{};
};

}  // namespace psx::world
