#include "tools/demo/models/rig.hpp"

#include <map>

#include <psxworld/gte/trig.hpp>

namespace psx::demo {
namespace {

/// In chara.one a bone's children start at its far end, along its z axis. So each joint becomes two bones: a link that
/// points from the parent to the joint, and a bone of no length that the joint's angles turn.
class Skeleton {
public:
    explicit Skeleton(const std::vector<Joint>& joints) : root_(joints[0]) {
        std::map<std::array<int, 3>, std::uint16_t> links;
        joint_bones_.push_back(add(0, 0, 0));
        for (std::size_t i = 1; i < joints.size(); ++i) {
            const Joint& joint = joints[i];
            const int down = joints[joint.parent].y - joint.y;
            const int back = joint.z - joints[joint.parent].z;
            const int tilt = gte::signed_ratan2(down, -back);
            std::uint16_t parent = joint_bones_[joint.parent];
            if (down != 0 || back != 0) {
                std::uint16_t& link = links[{joint.parent, down, back}];
                link = link != 0 ? link : add(parent, -hypotenuse(down, back), tilt);
                parent = link;
            }
            joint_bones_.push_back(add(parent, 0, -tilt));
        }
    }

    const std::vector<world::Bone>& bones() const { return bones_; }
    /// Bones are counted from 1.
    std::uint16_t bone_of(std::size_t joint) const { return joint_bones_[joint]; }

    writers::ClipKey key(const Pose& pose) const {
        std::vector<Point3> triples = {{pose.shift.x, -root_.y - pose.shift.y, root_.z + pose.shift.z}};
        for (const int tilt : tilts_) {
            triples.push_back({tilt, 0, 0});
        }
        for (std::size_t joint = 0; joint < joint_bones_.size(); ++joint) {
            triples[bone_of(joint)] = triples[bone_of(joint)] + pose.angles[joint];
        }
        writers::ClipKey key;
        for (const Point3& triple : triples) {
            const gte::ShortVector narrow = gte::narrow({triple.x, triple.y, triple.z});
            key.push_back({narrow.x, narrow.y, narrow.z});
        }
        return key;
    }

private:
    std::uint16_t add(std::uint16_t parent, int length, int tilt) {
        bones_.push_back({.parent = parent, .length = static_cast<std::int16_t>(length)});
        tilts_.push_back(tilt);
        return static_cast<std::uint16_t>(bones_.size());
    }

    Joint root_;
    std::vector<world::Bone> bones_;
    std::vector<int> tilts_;
    std::vector<std::uint16_t> joint_bones_;
};

/// The character's last skin must be the skin of the face's joint.
void add_face(writers::CharacterModel& character, const Face& face, const Joint& joint, bool reversed) {
    const std::size_t count = face.corners.size();
    world::CharacterFace record = {.kind = count == 4 ? world::CharacterFace::kQuad : world::CharacterFace::kTriangle};
    const auto gray = static_cast<std::uint8_t>(lerp(66, 146, brightness(face)));
    record.colors.fill({gray, gray, gray, 0});
    world::Skin& skin = character.skins.back();
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t around = count == 4 && i >= 2 ? i ^ 1 : i;
        const std::size_t corner = reversed ? count - 1 - around : around;
        const gte::ShortVector at = y_down(face.corners[corner] - Point3{0, joint.y, joint.z});
        const auto found = std::find(character.vertices.begin() + skin.first_vertex, character.vertices.end(), at);
        record.vertices[i] = static_cast<std::uint16_t>(found - character.vertices.begin());
        record.uv[i] = face.uv(corner);
        if (found == character.vertices.end()) {
            character.vertices.push_back(at);
            ++skin.vertex_count;
        }
    }
    character.faces.push_back(record);
}

}  // namespace

Pose blend(const Pose& from, const Pose& to, Real part) {
    const auto between = [part](const Point3& a, const Point3& b) {
        return Point3{lerp(a.x, b.x, part), lerp(a.y, b.y, part), lerp(a.z, b.z, part)};
    };
    Pose pose = {between(from.shift, to.shift)};
    std::transform(from.angles.begin(), from.angles.end(), to.angles.begin(), pose.angles.begin(), between);
    return pose;
}

writers::CharacterModel rig(const Model& model, const std::vector<Joint>& joints, const std::vector<Motion>& motions) {
    const Skeleton skeleton(joints);
    writers::CharacterModel character = {.textures = {place_picture(model.texture.picture({1_r}), {}, {})},
                                         .bones = skeleton.bones()};
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        character.skins.push_back({static_cast<std::uint16_t>(character.vertices.size()), 0, skeleton.bone_of(joint)});
        for (const Face& face : model.shape.faces()) {
            if (face.joint != static_cast<int>(joint)) {
                continue;
            }
            add_face(character, face, joints[joint], false);
            if (face.sheet) {
                add_face(character, face, joints[joint], true);
            }
        }
    }
    for (const Motion& motion : motions) {
        writers::ClipKeys& clip = character.clips.emplace_back();
        for (int key = 0; key < motion.keys; ++key) {
            clip.push_back(skeleton.key(motion.pose(fraction(key, motion.keys))));
        }
    }
    return character;
}

}  // namespace psx::demo
