// Rigid models and characters as glTF.
#include <fmt/core.h>
#include <cmath>
#include <numbers>

#include "tools/export/export.hpp"
#include "tools/export/gltf.hpp"

namespace psx::exports {
namespace {

/// The corners of a face's triangles, from the GPU's order to glTF's.
std::span<const int> triangle_corners(std::size_t face_corners) {
    static constexpr std::array kOrder = {0, 2, 1, 1, 2, 3};
    return std::span(kOrder).first(face_corners == 4 ? 6 : 3);
}

void add_rigid_model(GltfFile& file, const std::string& name, const world::RigidModel& model, const Halfwords& vram) {
    // Each needs a picture of its own, and a damaged model may name thousands.
    constexpr std::size_t kMaxPalettes = 64;
    std::map<std::uint16_t, Texture> textures;
    GltfMesh mesh;
    const auto add_faces = [&](const auto& faces) {
        for (const auto& face : faces) {
            const bool fits = textures.size() < kMaxPalettes || textures.contains(face.palette);
            Texture& texture = fits ? textures[face.palette] : textures.begin()->second;
            if (texture.name.empty()) {
                texture = {fmt::format("{}-{:04x}", name, face.palette), decode_page(vram, model.page, face.palette)};
            }
            auto& corners = mesh.corners[file.material(texture, (face.flags & world::kRigidSemiTransparent) != 0)];
            for (const int corner : triangle_corners(face.vertices.size())) {
                corners.push_back({to_meters(gte::widen(model.vertices[face.vertices[corner]])),
                                   texel_center(face.uv[corner], 256, 256)});
            }
        }
    };
    add_faces(model.triangles);
    add_faces(model.quads);
    file.add_object(name, mesh);
}

Quaternion then_turn(const Quaternion& a, const Quaternion& b) {
    return {
        a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1], a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
        a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3], a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
}

Quaternion inverse_turn(const Quaternion& q) { return {-q[0], -q[1], -q[2], q[3]}; }

/// Rx * Ry * Rz in the engine's axes, whose y and z are glTF's reversed.
Quaternion to_quaternion(const world::ClipTriple& angles) {
    const auto about = [](std::size_t axis, int angle) {
        const float half = static_cast<float>(angle) * std::numbers::pi_v<float> / gte::Angle::kTurn;
        Quaternion q = {0, 0, 0, std::cos(half)};
        q[axis] = std::sin(half);
        return q;
    };
    return then_turn(then_turn(about(0, angles.x), about(1, -angles.y)), about(2, -angles.z));
}

/// A rotation and then a move.
struct Placement {
    Quaternion rotation = {0, 0, 0, 1};
    Vec3 translation{};

    Vec3 apply(const Vec3& point) const {
        const Quaternion turned =
            then_turn(then_turn(rotation, {point[0], point[1], point[2], 0}), inverse_turn(rotation));
        return {turned[0] + translation[0], turned[1] + translation[1], turned[2] + translation[2]};
    }

    std::array<float, 16> inverse_matrix() const {
        const Placement back = {inverse_turn(rotation)};
        const Vec3 x = back.apply({1, 0, 0}), y = back.apply({0, 1, 0}), z = back.apply({0, 0, 1});
        const Vec3 t = back.apply(translation);
        return {x[0], x[1], x[2], 0, y[0], y[1], y[2], 0, z[0], z[1], z[2], 0, -t[0], -t[1], -t[2], 1};
    }
};

/// Joint 0 is the base, and has the root's offset. A key may have fewer bones than the model.
world::ClipTriple triple_of(std::span<const world::ClipTriple> key, std::size_t joint) {
    return joint < key.size() ? key[joint] : world::ClipTriple();
}

Vec3 root_offset(std::span<const world::ClipTriple> key) {
    const world::ClipTriple root = triple_of(key, 0);
    return to_meters({root.x, root.y, root.z});
}

/// Binds the skeleton in its first key, and gives each joint's place in the model.
std::vector<Placement> add_rest_pose(GltfFile& file, const world::Character& character) {
    const auto key = character.clips.empty() ? std::span<const world::ClipTriple>() : character.clips[0].key(0);
    std::vector<Placement> places = {{.translation = root_offset(key)}};
    std::vector<GltfJoint> joints = {
        {.translation = places[0].translation, .inverse_bind = places[0].inverse_matrix()}};
    for (const world::Bone& bone : character.bones) {
        const Vec3 along = to_meters({0, 0, bone.parent == 0 ? 0 : character.bones[bone.parent - 1].length});
        const Quaternion rotation = to_quaternion(triple_of(key, joints.size()));
        const Placement parent = places[bone.parent];
        places.push_back({then_turn(parent.rotation, rotation), parent.apply(along)});
        joints.push_back({bone.parent, along, rotation, places.back().inverse_matrix()});
    }
    file.add_skeleton(joints);
    return places;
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

void add_character(GltfFile& file, const std::string& name, const world::Character& character,
                   world::Storage& storage) {
    const std::vector<Placement> places = add_rest_pose(file, character);
    std::vector<std::uint8_t> joints(character.vertices.size());
    for (const world::Skin& skin : character.skins) {
        std::fill_n(joints.begin() + skin.first_vertex, skin.vertex_count, static_cast<std::uint8_t>(skin.bone));
    }
    std::vector<Texture> textures;
    for (const world::Tim& tim : character.textures) {
        textures.push_back({fmt::format("{}-{}", name, textures.size()), decode_tim(storage, tim)});
    }
    GltfMesh mesh = {GltfMesh::Kind::kSkinned};
    for (const world::CharacterFace& face : character.faces) {
        const Texture& texture = textures[face.texture];
        auto& corners =
            mesh.corners[file.material(texture, (face.flags & world::CharacterFace::kSemiTransparent) != 0)];
        for (const int corner : triangle_corners(face.corners())) {
            const std::size_t vertex = face.vertices[corner];
            corners.push_back(
                {.position = places[joints[vertex]].apply(to_meters(gte::widen(character.vertices[vertex]))),
                 .uv = texel_center(face.uv[corner], texture.picture.width, texture.picture.height),
                 .joint = joints[vertex]});
        }
    }
    file.add_object(name, mesh);
    for (std::size_t i = 0; i < character.clips.size(); ++i) {
        file.add_animation(fmt::format("animation-{}", i), to_animation(character.clips[i], character.bones.size()));
    }
}

}  // namespace

void export_models(const game::Game& game, const std::filesystem::path& folder, const Progress& progress) {
    const world::GameData& data = game.data();
    const Halfwords resident = resident_vram(data, game.storage());
    const int count = world::kFirstRigidModel + static_cast<int>(data.rigid_model_count);
    for (int number = 0; number < count; ++number) {
        const std::string name = fmt::format("model-{:02}", number);
        if (const world::Character* character = data.character(number)) {
            GltfFile file(folder, name);
            add_character(file, name, *character, game.storage());
            file.commit();
        } else if (const world::RigidModel* model = data.rigid_model(number)) {
            // The models' pictures share one part of VRAM.
            Halfwords vram = resident;
            if (const std::size_t index = number - world::kFirstRigidModel; index < data.model_pictures.size()) {
                vram.upload(game.storage(), data.model_pictures[index]);
            }
            GltfFile file(folder, name);
            add_rigid_model(file, name, *model, vram);
            file.commit();
        }
        progress(number + 1, count);
    }
}

}  // namespace psx::exports
