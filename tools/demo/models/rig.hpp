// Jointed models, and their translation into chara.one's bones.
#pragma once

#include <functional>

#include "tools/demo/models/model_texture.hpp"
#include "tools/writers/chara.hpp"

namespace psx::demo {

/// A pivot on the model's middle plane, where it is at rest. Joint 0 is the root, and parents come first.
struct Joint {
    int parent = 0;
    int y = 0, z = 0;
};

struct Pose {
    static constexpr std::size_t kMostJoints = 12;

    /// How far the root has moved from where it rests.
    Point3 shift;
    /// About x, y and z. A positive x swings what hangs down backward, and tips what stands up forward.
    std::array<Point3, kMostJoints> angles{};
};

Pose blend(const Pose& from, const Pose& to, Real part);

struct Motion {
    int keys = 1;
    /// Gives the pose at a fraction of the clip, from 0 up to but not including 1.
    std::function<Pose(Real)> pose;
};

/// A sine wave of amplitude `size` that makes one cycle during the clip. `offset` is its phase, as an angle.
inline int swing(int size, Real part, int offset = 0) { return scaled(size, sine(scaled(kFullTurn, part) + offset)); }

writers::CharacterModel rig(const Model& model, const std::vector<Joint>& joints, const std::vector<Motion>& motions);

}  // namespace psx::demo
