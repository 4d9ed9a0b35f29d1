#include "tools/assets/skeleton.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace psx::assets {
namespace {

Quaternion then_turn(const Quaternion& a, const Quaternion& b) {
    return {
        a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1], a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
        a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3], a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
}

Quaternion inverse_turn(const Quaternion& q) { return {-q[0], -q[1], -q[2], q[3]}; }

/// Rx * Ry * Rz in the engine's axes, whose y and z are glTF's reversed.
Quaternion to_quaternion(const world::ClipTriple& angles) {
    const auto about = [](std::size_t axis, int angle) {
        // C libraries differ in a sine's last bit. Rounding a double's sine to a float hides that.
        const double half = static_cast<float>(angle) * std::numbers::pi_v<float> / gte::Angle::kTurn;
        Quaternion q = {0, 0, 0, static_cast<float>(std::cos(half))};
        q[axis] = static_cast<float>(std::sin(half));
        return q;
    };
    return then_turn(then_turn(about(0, angles.x), about(1, -angles.y)), about(2, -angles.z));
}

/// Joint 0 is the base, and has the root's offset. A key may have fewer bones than the model.
world::ClipTriple triple_of(std::span<const world::ClipTriple> key, std::size_t joint) {
    return joint < key.size() ? key[joint] : world::ClipTriple();
}

Vec3 root_offset(std::span<const world::ClipTriple> key) {
    const world::ClipTriple root = triple_of(key, 0);
    return to_meters({root.x, root.y, root.z});
}

}  // namespace

Vec3 Placement::apply(const Vec3& point) const {
    const Quaternion turned = then_turn(then_turn(rotation, {point[0], point[1], point[2], 0}), inverse_turn(rotation));
    return {turned[0] + translation[0], turned[1] + translation[1], turned[2] + translation[2]};
}

Placement Placement::inverse() const {
    const Vec3 moved = Placement{inverse_turn(rotation)}.apply(translation);
    return {inverse_turn(rotation), {-moved[0], -moved[1], -moved[2]}};
}

std::array<float, 16> Placement::matrix() const {
    const Placement turn = {rotation};
    const Vec3 x = turn.apply({1, 0, 0}), y = turn.apply({0, 1, 0}), z = turn.apply({0, 0, 1});
    const Vec3& t = translation;
    return {x[0], x[1], x[2], 0, y[0], y[1], y[2], 0, z[0], z[1], z[2], 0, t[0], t[1], t[2], 1};
}

RestPose rest_pose(const world::Character& character) {
    const auto key = character.clips.empty() ? std::span<const world::ClipTriple>() : character.clips[0].key(0);
    RestPose pose = {.places = {{.translation = root_offset(key)}}};
    pose.joints = {{.translation = pose.places[0].translation, .inverse_bind = pose.places[0].inverse().matrix()}};
    for (const world::Bone& bone : character.bones) {
        const Vec3 along = to_meters({0, 0, bone.parent == 0 ? 0 : character.bones[bone.parent - 1].length});
        const Quaternion rotation = to_quaternion(triple_of(key, pose.joints.size()));
        const Placement parent = pose.places[bone.parent];
        pose.places.push_back({then_turn(parent.rotation, rotation), parent.apply(along)});
        pose.joints.push_back({bone.parent, along, rotation, pose.places.back().inverse().matrix()});
    }
    return pose;
}

GltfAnimation to_animation(const world::Clip& clip, std::size_t bones) {
    constexpr float kKeysPerSecond = 30;
    GltfAnimation animation = {.rotations =
                                   std::vector<std::vector<Quaternion>>(std::min<std::size_t>(bones, clip.bone_count))};
    for (std::size_t i = 0; i < clip.key_count; ++i) {
        animation.seconds.push_back(static_cast<float>(i) / kKeysPerSecond);
        animation.translations.push_back(root_offset(clip.key(i)));
        for (std::size_t bone = 0; bone < animation.rotations.size(); ++bone) {
            animation.rotations[bone].push_back(to_quaternion(clip.key(i)[bone + 1]));
        }
    }
    return animation;
}

}  // namespace psx::assets
