// The faces of a model that came back from a 3D editor, in the game's units. Rigid models and characters share this.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/mod/scene.hpp"

namespace psx::mod {

struct ModelCorner {
    /// The joint comes first, so that sorted points fall into runs that move together. A rigid model has only joint 0.
    struct Point {
        int joint = 0, x = 0, y = 0, z = 0;

        gte::ShortVector vertex() const { return gte::narrow({x, y, z}); }
        auto operator<=>(const Point&) const = default;
    };

    Point point;
    std::uint8_t u = 0, v = 0;

    auto operator<=>(const ModelCorner&) const = default;
};

/// What a material's name says.
struct ModelLook {
    /// A rigid model's palette word, or the number of a character's texture.
    std::uint16_t texture = 0;
    bool semi_transparent = false;

    auto operator<=>(const ModelLook&) const = default;
};

struct ModelFace {
    /// Three, or four in the GPU's order.
    std::vector<ModelCorner> corners;
    ModelLook look;

    auto operator<=>(const ModelFace&) const = default;
};

/// How one model's materials and vertices are to be read. These may throw std::invalid_argument.
struct ModelReading {
    std::function<std::pair<ModelLook, assets::UvFrame>(const std::string& material)> look_of;
    /// Gives a corner's joint, and its position in that joint's space.
    std::function<std::pair<int, assets::Vec3>(const SceneObject&, const SceneCorner&)> place_of;
};

/// The triangles of all objects. Throws files::InputError, in which `file` names the scene.
std::vector<ModelFace> model_triangles(const Scene& scene, const ModelReading& reading, const std::string& file);

/// Whether `edited` is `original` in any order, less what an editor drops when it merges vertices.
bool same_shape(const std::vector<ModelFace>& original, const std::vector<ModelFace>& edited);

/// Joins each two triangles that make a flat quad, which takes less room and time.
std::vector<ModelFace> with_quads(const std::vector<ModelFace>& triangles);

/// The different points of the faces, in order.
std::vector<ModelCorner::Point> points_of(const std::vector<ModelFace>& faces);

/// The number after `word` and a dash in a material's name, as the 2 in "model-74-palette-2.001".
std::optional<int> number_after(std::string_view name, std::string_view word, int base = 10);

/// The edited scene of models/model-NN.glb or .gltf, with only the objects that are part of the model, and the file's
/// name. Nothing if neither file has been edited.
std::optional<std::pair<Scene, std::string>> read_model_scene(int model, ProjectFiles& project);

}  // namespace psx::mod
