// The triangles of a glTF file, as a 3D editor saved it. tinygltf reads the file.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/assets/meshes.hpp"
#include "tools/mod/project_files.hpp"

namespace psx::mod {

/// More than the terrain file has room for.
inline constexpr std::size_t kMaxSceneTriangles = 2'000'000;

struct SceneCorner {
    /// With the transforms of its node and the node's parents applied.
    assets::Vec3 position{};
    /// The first and second UV sets. A set that the file lacks is (0, 1), as in a face that Blender made from nothing.
    assets::Vec2 uv = {0, 1}, identity = {0, 1};
    /// The joint with the greatest weight, in SceneObject::joints.
    std::uint16_t joint = 0;
};

struct SceneTriangle {
    /// In the game's order: clockwise from the front.
    std::array<SceneCorner, 3> corners;
    /// In Scene::materials.
    std::size_t material = 0;
};

struct SceneObject {
    /// The node's name, and then those of its parents.
    std::vector<std::string> names;
    std::vector<SceneTriangle> triangles;
    /// The names of its skin's joints. Empty if it has no skin.
    std::vector<std::string> joints;

    /// The nearest of the names that starts so, in lower case, or nothing.
    std::optional<std::string> name_starting(std::string_view start) const;
    /// For messages.
    std::string place() const;
};

struct SceneMaterial {
    /// In lower case.
    std::string name;
    bool has_texture = false;
};

struct Scene {
    std::vector<SceneObject> objects;
    /// The first has no name, and stands for no material.
    std::vector<SceneMaterial> materials = {{}};
    bool has_animations = false;
};

/// Gives the bytes of a file that a .gltf file names, or nothing.
using ReadBeside = std::function<std::optional<Bytes>(const std::string& name)>;

/// Takes .glb and .gltf. Throws files::InputError, in which `file` names it.
Scene read_scene(const Bytes& bytes, const std::string& file, const ReadBeside& read_beside);
/// Nothing if the project's file is missing or as it was unpacked. Only a .bin file in the same folder may be named.
std::optional<Scene> read_edited_scene(ProjectFiles& project, const std::string& name);

/// The scene that a file with this mesh would give. A skinned mesh has `joint_count` joints.
Scene scene_of(const assets::GltfMesh& mesh, std::size_t joint_count = 0);

/// In the engine's units and axes, rounded. Nothing if a coordinate does not fit in 16 bits.
std::optional<gte::Vector> to_units(const assets::Vec3& meters);
/// The texel under a UV. One on the frame's far edge counts as inside. Nothing if the texel is not in 0..255.
std::optional<world::TexCoord> to_texel(const assets::Vec2& uv, const assets::UvFrame& frame);

}  // namespace psx::mod
