#include "tools/mod/scene.hpp"

#include <fmt/format.h>
#include <tiny_gltf.h>
#include <algorithm>
#include <cmath>
#include <cstring>

#include "platform/files/text.hpp"
#include "platform/files/words.hpp"
#include "tools/assets/skeleton.hpp"

namespace psx::mod {
namespace {

/// tinygltf follows nested JSON, and we follow nested nodes, by recursion.
constexpr std::size_t kMaxNesting = 100;

std::size_t json_depth(world::Bytes json) {
    std::size_t depth = 0;
    std::size_t deepest = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < json.size(); ++i) {
        if (json[i] == '"') {
            in_string = !in_string;
        } else if (in_string) {
            i += json[i] == '\\' ? 1 : 0;
        } else if (json[i] == '[' || json[i] == '{') {
            deepest = std::max(deepest, ++depth);
        } else if ((json[i] == ']' || json[i] == '}') && depth != 0) {
            --depth;
        }
    }
    return deepest;
}

/// Lets tinygltf read only through `read_beside`. Later versions of the library have one more callback.
template <class Callbacks>
Callbacks file_callbacks(const ReadBeside& read_beside) {
    static constexpr auto kRead = [](const std::string& name, void* reader) {
        return (*static_cast<const ReadBeside*>(reader))(name);
    };
    Callbacks callbacks{};
    callbacks.user_data = const_cast<ReadBeside*>(&read_beside);
    callbacks.FileExists = [](const std::string& name, void* reader) { return kRead(name, reader).has_value(); };
    callbacks.ExpandFilePath = [](const std::string& name, void* /*reader*/) { return name; };
    callbacks.ReadWholeFile = [](Bytes* bytes, std::string* /*error*/, const std::string& name, void* reader) {
        *bytes = kRead(name, reader).value_or(Bytes());
        return true;
    };
    callbacks.WriteWholeFile = [](std::string*, const std::string&, const Bytes&, void*) { return false; };
    if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
        callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string* /*error*/, const std::string& name,
                                          void* reader) {
            *size = kRead(name, reader).value_or(Bytes()).size();
            return true;
        };
    }
    return callbacks;
}

tinygltf::Model load_gltf(const Bytes& bytes, const std::string& file, const ReadBeside& read_beside) {
    constexpr std::size_t kJsonLengthAt = 12, kJsonAt = 20, kChunkHeaderBytes = 8;
    const bool binary = bytes.size() >= 4 && std::memcmp(bytes.data(), "glTF", 4) == 0;
    world::Bytes json = bytes;
    if (binary) {
        const std::size_t json_size = world::read_u32(bytes, kJsonLengthAt);
        const std::size_t rest = kJsonAt + json_size;
        if (!world::holds(bytes, kJsonAt, json_size) ||
            (rest != bytes.size() && !world::holds(bytes, rest + kChunkHeaderBytes, world::read_u32(bytes, rest)))) {
            throw files::InputError(file, "the glTF file is cut short");
        }
        json = json.subspan(kJsonAt, json_size);
    }
    if (json_depth(json) > kMaxNesting) {
        throw files::InputError(file, fmt::format("its JSON is nested more than {} deep", kMaxNesting));
    }
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(file_callbacks<tinygltf::FsCallbacks>(read_beside));
    // The project's PNG files are the textures, so those in a glTF file are not even decoded.
    loader.SetImageLoader([](tinygltf::Image*, int, std::string*, std::string*, int, int, const unsigned char*, int,
                             void*) { return true; },
                          nullptr);
    tinygltf::Model model;
    std::string error;
    std::string warning;
    bool loaded = false;
    try {
        const auto size = static_cast<unsigned>(bytes.size());
        loaded = binary ? loader.LoadBinaryFromMemory(&model, &error, &warning, bytes.data(), size, "")
                        : loader.LoadASCIIFromString(&model, &error, &warning,
                                                     reinterpret_cast<const char*>(bytes.data()), size, "");
    } catch (const std::logic_error& failure) {
        error = failure.what();
    }
    if (!loaded) {
        constexpr std::size_t kLongestReason = 200;
        throw files::InputError(file,
                                "is not a valid glTF file: " +
                                    files::printable(error.substr(0, std::min(error.find('\n'), kLongestReason))));
    }
    for (const std::string& extension : model.extensionsRequired) {
        if (extension.ends_with("_compression")) {
            throw files::InputError(file, "its meshes are compressed; export it again with compression turned off");
        }
    }
    return model;
}

/// By columns, as glTF has it.
using Transform = std::array<double, 16>;
constexpr Transform kNoTransform = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

Transform local_transform(const tinygltf::Node& node) {
    Transform transform = kNoTransform;
    if (node.matrix.size() == transform.size()) {
        std::ranges::copy(node.matrix, transform.begin());
        return transform;
    }
    assets::Placement placement;
    for (std::size_t i = 0; node.rotation.size() == 4 && i < 4; ++i) {
        placement.rotation[i] = static_cast<float>(std::clamp(node.rotation[i], -1.0, 1.0));
    }
    std::ranges::copy(placement.matrix(), transform.begin());
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t row = 0; node.scale.size() == 3 && row < 3; ++row) {
            transform[4 * axis + row] *= node.scale[axis];
        }
        transform[12 + axis] = node.translation.size() == 3 ? node.translation[axis] : 0;
    }
    return transform;
}

Transform combined(const Transform& outer, const Transform& inner) {
    Transform result{};
    for (std::size_t i = 0; i < result.size(); ++i) {
        for (std::size_t k = 0; k < 4; ++k) {
            result[i] += outer[4 * k + i % 4] * inner[i / 4 * 4 + k];
        }
    }
    return result;
}

bool mirrors(const Transform& m) {
    return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) +
               m[8] * (m[1] * m[6] - m[2] * m[5]) <
           0;
}

/// An accessor whose range has been checked. One that is absent has no elements.
struct Elements {
    const std::uint8_t* first = nullptr;
    std::size_t count = 0, stride = 0;
    int component_type = 0;
    bool normalized = false;

    double at(std::size_t element, std::size_t component) const {
        const auto read = [&](auto value, double full) {
            std::memcpy(&value, first + element * stride + component * sizeof(value), sizeof(value));
            return normalized ? value / full : value;
        };
        switch (component_type) {
            case TINYGLTF_COMPONENT_TYPE_BYTE:
                return read(std::int8_t(), INT8_MAX);
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
                return read(std::uint8_t(), UINT8_MAX);
            case TINYGLTF_COMPONENT_TYPE_SHORT:
                return read(std::int16_t(), INT16_MAX);
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
                return read(std::uint16_t(), UINT16_MAX);
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
                return read(std::uint32_t(), 1);
            default:
                return read(float(), 1);
        }
    }
};

struct Attributes {
    Elements positions, uvs, identities, joints, weights;
};

class SceneReader {
public:
    SceneReader(const tinygltf::Model& model, std::string file)
        : model_(model), file_(std::move(file)), visited_(model.nodes.size()) {}

    Scene read() {
        scene_.has_animations = !model_.animations.empty();
        for (const tinygltf::Material& material : model_.materials) {
            scene_.materials.push_back(
                {files::lower_case(material.name), material.pbrMetallicRoughness.baseColorTexture.index >= 0});
        }
        for (const int node : item(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes) {
            add_node(node, kNoTransform, {});
        }
        return std::move(scene_);
    }

private:
    [[noreturn]] void fail(const std::string& cause) const { throw files::InputError(file_, place_, cause); }

    template <class Item>
    const Item& item(const std::vector<Item>& list, int index, const char* what) const {
        if (static_cast<std::size_t>(index) >= list.size()) {
            fail(fmt::format("the glTF file is damaged: it has no {} {}", what, index));
        }
        return list[index];
    }

    Elements elements(int index, int components) const {
        if (index < 0) {
            return {};
        }
        const tinygltf::Accessor& accessor = item(model_.accessors, index, "accessor");
        if (accessor.sparse.isSparse) {
            fail("it uses a sparse accessor, which psxworld does not read; export it again without shape keys");
        }
        const tinygltf::BufferView& view = item(model_.bufferViews, accessor.bufferView, "buffer view");
        const world::Bytes buffer = item(model_.buffers, view.buffer, "buffer").data;
        const int component_size = tinygltf::GetComponentSizeInBytes(accessor.componentType);
        const std::size_t size = components * std::max(component_size, 1);
        const std::size_t stride = view.byteStride != 0 ? view.byteStride : size;
        const world::Bytes bytes = world::tail(world::tail(buffer, view.byteOffset), accessor.byteOffset);
        if (component_size < 1 || component_size > 4 || tinygltf::GetNumComponentsInType(accessor.type) != components ||
            bytes.size() < size || accessor.count > (bytes.size() - size) / stride + 1) {
            fail(fmt::format("the glTF file is damaged: accessor {} has the wrong type, or leaves its buffer", index));
        }
        return {bytes.data(), accessor.count, stride, accessor.componentType, accessor.normalized};
    }

    SceneCorner corner_of(const Attributes& attributes, double index, const Transform& transform) const {
        const bool exists = index >= 0 && index < static_cast<double>(attributes.positions.count);
        if (!exists) {
            fail("the glTF file is damaged: a face names a vertex that its mesh does not have");
        }
        const auto vertex = static_cast<std::size_t>(index);
        // Whatever is not a number, or far too large, ends up at this bound, and is refused where it is used.
        const auto bounded = [](double value) { return static_cast<float>(std::abs(value) < 1e9 ? value : 1e9); };
        SceneCorner corner;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            double sum = transform[12 + axis];
            for (std::size_t k = 0; k < 3; ++k) {
                sum += transform[4 * k + axis] * attributes.positions.at(vertex, k);
            }
            corner.position[axis] = bounded(sum);
        }
        for (const auto& [from, into] :
             {std::pair{&attributes.uvs, &corner.uv}, {&attributes.identities, &corner.identity}}) {
            if (vertex < from->count) {
                *into = {bounded(from->at(vertex, 0)), bounded(from->at(vertex, 1))};
            }
        }
        if (vertex < attributes.joints.count && vertex < attributes.weights.count) {
            std::size_t heaviest = 0;
            for (std::size_t i = 1; i < 4; ++i) {
                heaviest = attributes.weights.at(vertex, i) > attributes.weights.at(vertex, heaviest) ? i : heaviest;
            }
            corner.joint = static_cast<std::uint16_t>(
                std::clamp<float>(bounded(attributes.joints.at(vertex, heaviest)), 0, UINT16_MAX));
        }
        return corner;
    }

    void add_primitive(const tinygltf::Primitive& primitive, const Transform& transform, SceneObject& object) {
        if (primitive.mode != TINYGLTF_MODE_TRIANGLES) {
            fail("it has points, lines or strips; export it again as plain triangles");
        }
        const auto attribute = [&](const char* name, int components) {
            const auto found = primitive.attributes.find(name);
            return elements(found == primitive.attributes.end() ? -1 : found->second, components);
        };
        const Attributes attributes = {attribute("POSITION", 3), attribute("TEXCOORD_0", 2), attribute("TEXCOORD_1", 2),
                                       attribute("JOINTS_0", 4), attribute("WEIGHTS_0", 4)};
        const Elements indices = elements(primitive.indices, 1);
        const std::size_t count = (primitive.indices >= 0 ? indices.count : attributes.positions.count) / 3;
        // An empty primitive counts too, so that repeating a mesh of many cannot take long.
        triangle_count_ += std::max<std::size_t>(count, 1);
        if (triangle_count_ > kMaxSceneTriangles) {
            fail(fmt::format("the file has more than the limit of {} triangles", kMaxSceneTriangles));
        }
        if (primitive.material >= 0) {
            item(model_.materials, primitive.material, "material");
        }
        for (std::size_t i = 0; i < count; ++i) {
            SceneTriangle& triangle = object.triangles.emplace_back();
            triangle.material = std::max(primitive.material + 1, 0);
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const std::size_t at = 3 * i + corner;
                triangle.corners[mirrors(transform) ? corner : assets::kCornerOrder[corner]] = corner_of(
                    attributes, primitive.indices >= 0 ? indices.at(at, 0) : static_cast<double>(at), transform);
            }
        }
    }

    void add_node(int index, const Transform& parent, std::vector<std::string> names) {
        constexpr std::size_t kLongestName = 64, kMaxJoints = 256;
        const tinygltf::Node& node = item(model_.nodes, index, "node");
        if (visited_[index] || names.size() == kMaxNesting) {
            fail(fmt::format("the glTF file is damaged: its nodes must form a tree at most {} deep", kMaxNesting));
        }
        visited_[index] = true;
        names.insert(names.begin(), node.name.substr(0, kLongestName));
        const Transform transform = combined(parent, local_transform(node));
        if (node.mesh >= 0) {
            SceneObject object = {names};
            place_ = object.place();
            for (const int joint :
                 node.skin >= 0 ? std::span(item(model_.skins, node.skin, "skin").joints) : std::span<const int>()) {
                if (object.joints.size() == kMaxJoints) {
                    fail(fmt::format("its skin has more than {} joints", kMaxJoints));
                }
                object.joints.push_back(
                    files::lower_case(item(model_.nodes, joint, "node").name.substr(0, kLongestName)));
            }
            for (const tinygltf::Primitive& primitive : item(model_.meshes, node.mesh, "mesh").primitives) {
                // glTF places a skinned mesh by its joints alone.
                add_primitive(primitive, node.skin >= 0 ? kNoTransform : transform, object);
            }
            scene_.objects.push_back(std::move(object));
            place_.clear();
        }
        for (const int child : node.children) {
            add_node(child, transform, names);
        }
    }

    const tinygltf::Model& model_;
    std::string file_, place_;
    std::vector<bool> visited_;
    std::size_t triangle_count_ = 0;
    Scene scene_;
};

}  // namespace

std::optional<std::string> SceneObject::name_starting(std::string_view start) const {
    for (const std::string& name : names) {
        if (std::string lower = files::lower_case(name); lower.starts_with(start)) {
            return lower;
        }
    }
    return std::nullopt;
}

std::string SceneObject::place() const { return names.empty() ? "" : "object " + files::in_quotes(names[0]); }

Scene read_scene(const Bytes& bytes, const std::string& file, const ReadBeside& read_beside) {
    return SceneReader(load_gltf(bytes, file, read_beside), file).read();
}

std::optional<Scene> read_edited_scene(ProjectFiles& project, const std::string& name) {
    const std::optional<Bytes> bytes = project.read_if_edited(name);
    if (!bytes) {
        return std::nullopt;
    }
    const std::string folder = name.substr(0, name.rfind('/') + 1);
    return read_scene(*bytes, project.title(name), [&](const std::string& named) {
        const std::string beside = game::plain_path(named.starts_with("./") ? named.substr(2) : named);
        return beside.ends_with(".bin") ? project.read(folder + beside) : std::nullopt;
    });
}

Scene scene_of(const assets::GltfMesh& mesh, std::size_t joint_count) {
    Scene scene = {.objects = {{}}};
    SceneObject& object = scene.objects[0];
    for (std::size_t joint = 0; joint < joint_count; ++joint) {
        object.joints.push_back(assets::joint_name(joint));
    }
    for (const auto& [material, corners] : mesh.corners) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            if (i % 3 == 0) {
                object.triangles.push_back({.material = scene.materials.size()});
            }
            const assets::GltfVertex& vertex = corners[i];
            object.triangles.back().corners[assets::kCornerOrder[i % 3]] = {vertex.position, vertex.uv, vertex.identity,
                                                                            vertex.joint};
        }
        scene.materials.push_back({material});
    }
    return scene;
}

std::optional<gte::Vector> to_units(const assets::Vec3& meters) {
    const std::array units = {std::round(meters[0] * assets::kUnitsPerMeter),
                              std::round(-meters[1] * assets::kUnitsPerMeter),
                              std::round(-meters[2] * assets::kUnitsPerMeter)};
    if (!std::ranges::all_of(units, [](float value) { return value >= INT16_MIN && value <= INT16_MAX; })) {
        return std::nullopt;
    }
    return gte::Vector{static_cast<std::int32_t>(units[0]), static_cast<std::int32_t>(units[1]),
                       static_cast<std::int32_t>(units[2])};
}

std::optional<world::TexCoord> to_texel(const assets::Vec2& uv, const assets::UvFrame& frame) {
    const auto along = [](double part, int size, int start) {
        constexpr double kSlack = 1e-4;
        const double texel = std::floor(part * size);
        return start + (part > -kSlack && part < 1 + kSlack ? std::clamp<double>(texel, 0, size - 1) : texel);
    };
    const double u = along(uv[0], frame.width, frame.left);
    const double v = along(uv[1], frame.height, frame.top);
    if (u < 0 || u > UINT8_MAX || v < 0 || v > UINT8_MAX) {
        return std::nullopt;
    }
    return world::TexCoord{static_cast<std::uint8_t>(u), static_cast<std::uint8_t>(v)};
}

}  // namespace psx::mod
