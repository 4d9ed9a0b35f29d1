// A character's bones and animations, in glTF's terms.
#pragma once

#include <vector>

#include "tools/assets/gltf.hpp"
#include "world/data/chara.hpp"

namespace psx::assets {

/// A rotation and then a move.
struct Placement {
    Quaternion rotation = {0, 0, 0, 1};
    Vec3 translation{};

    Vec3 apply(const Vec3& point) const;
    Placement inverse() const;
    /// By columns.
    std::array<float, 16> matrix() const;
};

/// The skeleton in the first key of its first animation. Joint 0 is the base, and joint n is bone n, counted from 1.
struct RestPose {
    std::vector<GltfJoint> joints;
    /// Each joint's place in the model.
    std::vector<Placement> places;
};

RestPose rest_pose(const world::Character& character);

GltfAnimation to_animation(const world::Clip& clip, std::size_t bones);

}  // namespace psx::assets
