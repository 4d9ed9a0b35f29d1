#include "tools/mod/characters.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "platform/files/text.hpp"
#include "tools/assets/texels.hpp"
#include "tools/mod/model_faces.hpp"
#include "tools/mod/picture_list.hpp"
#include "tools/writers/chara.hpp"

namespace psx::mod {
namespace {

assets::UvFrame texture_frame(const world::Tim& tim) {
    return {std::max(assets::texels_across(tim.image.width, tim.depth), 1), std::max<int>(tim.image.height, 1)};
}

assets::Material character_material(int model, const world::Character& character, std::uint16_t texture, bool blended) {
    return {fmt::format("{}-texture-{}{}", model_name(model), texture, blended ? "-blended" : ""),
            texture_frame(character.textures[texture])};
}

/// A mesh with no skin moves with the first bone.
ModelReading character_reading(const world::Character& character, const assets::RestPose& pose) {
    const auto look_of = [&character](const std::string& material) {
        const auto texture = static_cast<std::size_t>(number_after(material, "texture").value_or(0));
        if (texture >= character.textures.size()) {
            throw std::invalid_argument(fmt::format("the material {} names a texture that the model does not have",
                                                    files::in_quotes(material)));
        }
        return std::pair(ModelLook{static_cast<std::uint16_t>(texture), material.find("blended") != std::string::npos},
                         texture_frame(character.textures[texture]));
    };
    const auto place_of = [&pose](const SceneObject& object, const SceneCorner& corner) {
        const std::string name =
            corner.joint < object.joints.size() ? object.joints[corner.joint] : assets::joint_name(1);
        const int joint = name.starts_with(assets::joint_name(0)) ? 0 : number_after(name, "bone").value_or(-1);
        if (static_cast<std::size_t>(joint) >= pose.places.size()) {
            throw std::invalid_argument(fmt::format("a vertex follows {}, which is not one of the model's {} bones",
                                                    files::in_quotes(name), pose.places.size() - 1));
        }
        return std::pair(joint, pose.places[joint].inverse().apply(corner.position));
    };
    return {look_of, place_of};
}

/// Where the model's own bytes start: directly after its last texture.
std::size_t model_start(const world::Character& character) {
    const world::TimBlock& last = character.textures[character.textures.size() - 1].image;
    return (last.offset + last.bytes() + 3) / 4 * 4;
}

/// Throws std::length_error and std::invalid_argument.
Bytes character_bytes(const std::vector<ModelFace>& triangles, const world::Character& original, world::Bytes stored) {
    constexpr std::array<std::uint8_t, 4> kFullBrightness = {128, 128, 128, 0};
    const std::vector<ModelCorner::Point> points = points_of(triangles);
    writers::CharacterModel model = {.bones = {original.bones.begin(), original.bones.end()}};
    for (const ModelCorner::Point& point : points) {
        if (point.joint == 0) {
            throw std::invalid_argument("a vertex follows the joint \"base\"; give it to one of the bones");
        }
        if (model.skins.empty() || model.skins.back().bone != point.joint) {
            model.skins.push_back(
                {static_cast<std::uint16_t>(model.vertices.size()), 0, static_cast<std::uint16_t>(point.joint)});
        }
        ++model.skins.back().vertex_count;
        model.vertices.push_back(point.vertex());
    }
    // A face may hold shading in its corners' colors. A corner that has not moved keeps its color.
    std::map<ModelCorner, std::array<std::uint8_t, 4>> colors;
    const std::vector<std::uint8_t> joints = assets::vertex_joints(original);
    for (const world::CharacterFace& face : original.faces) {
        for (std::size_t i = 0; i < face.corners(); ++i) {
            const gte::ShortVector& at = original.vertices[face.vertices[i]];
            colors[{{joints[face.vertices[i]], at.x, at.y, at.z}, face.uv[i].u, face.uv[i].v}] = face.colors[i];
        }
    }
    for (const ModelFace& face : with_quads(triangles)) {
        world::CharacterFace& record = model.faces.emplace_back();
        record.kind = face.corners.size() == 4 ? world::CharacterFace::kQuad : world::CharacterFace::kTriangle;
        record.flags = face.look.semi_transparent ? world::CharacterFace::kSemiTransparent : std::uint16_t{0};
        record.texture = face.look.texture;
        for (std::size_t i = 0; i < face.corners.size(); ++i) {
            const ModelCorner& corner = face.corners[i];
            record.vertices[i] =
                static_cast<std::uint16_t>(std::ranges::lower_bound(points, corner.point) - points.begin());
            record.uv[i] = {corner.u, corner.v};
            record.colors[i] = colors.contains(corner) ? colors[corner] : kFullBrightness;
        }
    }
    // The animations come last in a model, and are copied as they are.
    for (std::size_t i = 0; i < model.look_at_bones.size(); ++i) {
        model.look_at_bones[i] = world::read_u8(stored, offsetof(world::CharacterHeader, look_at_bones) + i);
    }
    Bytes bytes = writers::write_character(model);
    bytes.resize(world::read_u32(bytes, offsetof(world::CharacterHeader, clips)));
    writers::put_all(bytes, world::tail(stored, world::read_u32(stored, offsetof(world::CharacterHeader, clips))));
    return bytes;
}

/// Nothing if the file is not laid out as the game's is, with each model between its textures and the next model's.
std::optional<std::vector<writers::StoredCharacter>> split_characters(const world::Characters& characters,
                                                                      world::Bytes file) {
    constexpr std::size_t kTimHeaderBytes = 8 + world::kTimBlockHeaderBytes;
    const auto start_of = [](const world::Tim& tim) {
        return (tim.palette.offset != 0 ? tim.palette : tim.image).offset - kTimHeaderBytes;
    };
    std::size_t directory_bytes = 4;
    for (const world::Character& character : characters) {
        if (character.textures.empty()) {
            return std::nullopt;
        }
        directory_bytes += 4 * (character.textures.size() + 2);
    }
    const bool has_directory = world::read_u32(file, file.size() - 4) == characters.size();
    std::vector<writers::StoredCharacter> stored;
    for (std::size_t i = 0; i < characters.size(); ++i) {
        const std::size_t start = model_start(characters[i]);
        const std::size_t end = i + 1 < characters.size() ? start_of(characters[i + 1].textures[0])
                                                          : file.size() - (has_directory ? directory_bytes : 0);
        if (end < start || end > file.size() || world::read_u32(file, start) != characters[i].bones.size()) {
            return std::nullopt;
        }
        stored.push_back({.model = Bytes(file.data() + start, file.data() + end)});
        for (const world::Tim& tim : characters[i].textures) {
            stored.back().textures.emplace_back(file.data() + start_of(tim),
                                                file.data() + tim.image.offset + tim.image.bytes());
        }
    }
    return stored;
}

}  // namespace

void unpack_characters(const world::GameData& data, const Emit& emit) {
    for (int model = 0; model < static_cast<int>(data.characters.size()); ++model) {
        const world::Character& character = data.characters[model];
        const auto fill = [&](assets::GltfWriter& writer) {
            const auto material_of = [&](std::uint16_t texture, bool blended) {
                assets::Material material = character_material(model, character, texture, blended);
                writer.add_material(material.name, "../" + character_picture_name(model, texture), blended);
                return material;
            };
            const assets::RestPose pose = assets::rest_pose(character);
            writer.add_skeleton(pose.joints);
            writer.add_object(model_name(model), assets::character_mesh(character, pose, material_of));
        };
        emit(fmt::format("models/{}.glb", model_name(model)), assets::write_glb(fill));
    }
}

void build_characters(const world::GameData& original, ProjectFiles& project, Draft& draft) {
    Bytes& file = draft.files[world::GameFile::kChara];
    std::optional<std::vector<writers::StoredCharacter>> stored = split_characters(original.characters, file);
    bool changed = false;
    for (int model = 0; model < static_cast<int>(original.characters.size()); ++model) {
        const std::optional<std::pair<Scene, std::string>> edited = read_model_scene(model, project);
        if (!edited) {
            continue;
        }
        const auto& [scene, name] = *edited;
        const world::Character& character = original.characters[model];
        const assets::RestPose pose = assets::rest_pose(character);
        const ModelReading reading = character_reading(character, pose);
        const auto material_of = [&](std::uint16_t texture, bool blended) {
            return character_material(model, character, texture, blended);
        };
        const Scene unpacked = scene_of(assets::character_mesh(character, pose, material_of), pose.joints.size());
        const std::vector<ModelFace> triangles = model_triangles(scene, reading, project.title(name));
        if (same_shape(model_triangles(unpacked, reading, project.title(name)), triangles)) {
            continue;
        }
        if (!stored) {
            project.fail(name, "", "cannot be put back, because this chara.one is not laid out as the game's is");
        }
        try {
            Bytes& bytes = (*stored)[model].model;
            bytes = character_bytes(triangles, character, bytes);
        } catch (const std::logic_error& error) {
            project.fail(name, "", error.what());
        }
        changed = true;
    }
    if (changed && stored) {
        file = writers::join_characters(*stored);
    }
}

}  // namespace psx::mod
