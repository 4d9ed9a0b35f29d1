#include "tools/mod/model_faces.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "platform/files/text.hpp"
#include "platform/files/words.hpp"
#include "tools/mod/picture_list.hpp"

namespace psx::mod {
namespace {

/// Far more than the console can draw in a frame.
constexpr std::size_t kMaxModelTriangles = 1 << 17;

ModelCorner model_corner(const SceneObject& object, const SceneCorner& corner, const assets::UvFrame& frame,
                         const ModelReading& reading) {
    const auto [joint, position] = reading.place_of(object, corner);
    const std::optional<gte::Vector> at = to_units(position);
    const std::optional<world::TexCoord> texel = to_texel(corner.uv, frame);
    if (!at) {
        throw std::invalid_argument("a vertex is more than 255 meters from the origin");
    }
    if (!texel) {
        throw std::invalid_argument(
            fmt::format("a UV at ({:.3f}, {:.3f}) is outside its texture page, and the game cannot repeat a texture",
                        corner.uv[0], 1 - corner.uv[1]));
    }
    return {{joint, at->x, at->y, at->z}, texel->u, texel->v};
}

std::array<double, 3> unit_normal_of(const ModelFace& face) {
    const auto edge = [&face](std::size_t corner) {
        const ModelCorner::Point& from = face.corners[0].point;
        const ModelCorner::Point& to = face.corners[corner].point;
        return std::array<double, 3>{1.0 * (to.x - from.x), 1.0 * (to.y - from.y), 1.0 * (to.z - from.z)};
    };
    const auto a = edge(1);
    const auto b = edge(2);
    const std::array cross = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    const double length = std::max(std::hypot(cross[0], cross[1], cross[2]), 1e-9);
    return {cross[0] / length, cross[1] / length, cross[2] / length};
}

/// The GPU draws a quad as its corners 0, 1, 2 and then 2, 1, 3.
std::optional<ModelFace> quad_of(const ModelFace& first, const ModelFace& second) {
    constexpr double kFlatCosine = 0.99;
    const auto a = unit_normal_of(first);
    const auto b = unit_normal_of(second);
    if (first.look != second.look || a[0] * b[0] + a[1] * b[1] + a[2] * b[2] < kFlatCosine) {
        return std::nullopt;
    }
    for (std::size_t i = 0; i < 3; ++i) {
        for (std::size_t k = 0; k < 3; ++k) {
            const auto ours = [&](std::size_t step) { return first.corners[(i + step) % 3]; };
            const auto theirs = [&](std::size_t step) { return second.corners[(k + step) % 3]; };
            if (ours(2) == theirs(0) && ours(1) == theirs(1)) {
                return ModelFace{{ours(0), ours(1), ours(2), theirs(2)}, first.look};
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<ModelFace> model_triangles(const Scene& scene, const ModelReading& reading, const std::string& file) {
    std::vector<ModelFace> faces;
    for (const SceneObject& object : scene.objects) {
        if (faces.size() + object.triangles.size() > kMaxModelTriangles) {
            throw files::InputError(file, object.place(),
                                    fmt::format("a model has at most {} triangles", kMaxModelTriangles));
        }
        try {
            for (const SceneTriangle& triangle : object.triangles) {
                const auto [look, frame] = reading.look_of(scene.materials[triangle.material].name);
                ModelFace& face = faces.emplace_back(ModelFace{.look = look});
                for (const SceneCorner& corner : triangle.corners) {
                    face.corners.push_back(model_corner(object, corner, frame, reading));
                }
            }
        } catch (const std::invalid_argument& error) {
            throw files::InputError(file, object.place(), error.what());
        }
    }
    return faces;
}

bool same_shape(const std::vector<ModelFace>& original, const std::vector<ModelFace>& edited) {
    const auto in_any_rotation = [](const std::vector<ModelFace>& faces) {
        std::set<ModelFace> all;
        for (ModelFace face : faces) {
            for (std::size_t turn = 0; turn < face.corners.size(); ++turn) {
                std::rotate(face.corners.begin(), face.corners.begin() + 1, face.corners.end());
                all.insert(face);
            }
        }
        return all;
    };
    const std::set<ModelFace> before = in_any_rotation(original);
    const std::set<ModelFace> after = in_any_rotation(edited);
    std::set<std::vector<ModelCorner::Point>> covered;
    for (const ModelFace& face : edited) {
        covered.insert(points_of({face}));
    }
    return std::ranges::includes(before, after) && std::ranges::all_of(original, [&](const ModelFace& face) {
               const std::vector<ModelCorner::Point> points = points_of({face});
               return points.size() < 3 || covered.contains(points);
           });
}

std::vector<ModelFace> with_quads(const std::vector<ModelFace>& triangles) {
    std::vector<ModelFace> faces;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const std::optional<ModelFace> quad =
            i + 1 < triangles.size() ? quad_of(triangles[i], triangles[i + 1]) : std::nullopt;
        faces.push_back(quad.value_or(triangles[i]));
        i += quad ? 1 : 0;
    }
    return faces;
}

std::vector<ModelCorner::Point> points_of(const std::vector<ModelFace>& faces) {
    std::set<ModelCorner::Point> points;
    for (const ModelFace& face : faces) {
        for (const ModelCorner& corner : face.corners) {
            points.insert(corner.point);
        }
    }
    return {points.begin(), points.end()};
}

std::optional<int> number_after(std::string_view name, std::string_view word, int base) {
    const std::vector<std::string_view> parts = files::split_words(name, "-_. ");
    const auto found = std::ranges::find(parts, word);
    return parts.end() - found < 2 ? std::nullopt : files::parse_number<int>(*(found + 1), base);
}

std::optional<std::pair<Scene, std::string>> read_model_scene(int model, ProjectFiles& project) {
    std::optional<std::pair<Scene, std::string>> found;
    for (const char* ending : {"glb", "gltf"}) {
        const std::string name = fmt::format("models/{}.{}", model_name(model), ending);
        if (std::optional<Scene> scene = read_edited_scene(project, name)) {
            if (found) {
                project.fail(
                    name, "",
                    fmt::format("{} changes the same model; remove one of the two", project.title(found->second)));
            }
            found.emplace(std::move(*scene), name);
        }
    }
    if (!found) {
        return found;
    }
    Scene& scene = found->first;
    const std::string& name = found->second;
    // A file that has our objects may also have an editor's leftovers, such as Blender's default cube.
    const auto is_ours = [](const SceneObject& object) { return object.name_starting("model-").has_value(); };
    if (std::ranges::any_of(scene.objects, is_ours)) {
        std::erase_if(scene.objects, [&](const SceneObject& object) {
            if (!is_ours(object)) {
                project.warn(name, object.place(),
                             "is not used: to make it part of the model, start its name with model-");
            }
            return !is_ours(object);
        });
    }
    for (const SceneMaterial& material : scene.materials) {
        if (material.has_texture && !material.name.starts_with("model-")) {
            project.warn(name, "material " + files::in_quotes(material.name),
                         "its texture is not used: a model's texture is the PNG file of the same name in models/");
        }
    }
    if (scene.has_animations) {
        project.warn(name, "", "its animations are not used: the game's own are kept");
    }
    return found;
}

}  // namespace psx::mod
