#include "tools/assets/gltf.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "tools/writers/bytes.hpp"

namespace psx::assets {
namespace {

using Json = nlohmann::json;

constexpr int kGlUnsignedByte = 5121, kGlUnsignedInt = 5125, kGlFloat = 5126;
constexpr int kGlNearest = 9728, kGlClampToEdge = 33071;

enum class BufferUse { kOther = 0, kVertices = 34962, kIndices = 34963 };

template <class Value>
std::vector<Value> column_of(const std::vector<GltfVertex>& vertices, Value GltfVertex::*member) {
    std::vector<Value> values(vertices.size());
    std::transform(vertices.begin(), vertices.end(), values.begin(), std::mem_fn(member));
    return values;
}

}  // namespace

struct GltfWriter::Document {
    Document(Sink sink, Vertices vertices) : binary(std::move(sink)), sharing(vertices) {}

    /// glTF forbids empty lists, so each is made by its first item.
    int append(const char* list, Json item) {
        root[list].push_back(std::move(item));
        return static_cast<int>(root[list].size()) - 1;
    }

    /// Every Value is a whole number of words, so the views stay aligned.
    template <class Value>
    int accessor(const std::vector<Value>& values, const char* type, BufferUse use, int component = kGlFloat) {
        const std::span bytes(reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(Value));
        return accessor(bytes, values.size(), type, use, component);
    }

    int accessor(std::span<const std::uint8_t> bytes, std::size_t count, const char* type, BufferUse use,
                 int component) {
        Json view = {{"buffer", 0}, {"byteOffset", binary_size}, {"byteLength", bytes.size()}};
        if (use != BufferUse::kOther) {
            view["target"] = static_cast<int>(use);
        }
        binary(bytes);
        binary_size += bytes.size();
        const int view_index = append("bufferViews", std::move(view));
        return append("accessors",
                      {{"bufferView", view_index}, {"componentType", component}, {"count", count}, {"type", type}});
    }

    int positions(const std::vector<Vec3>& points) {
        Vec3 least = points[0];
        Vec3 most = points[0];
        for (const Vec3& point : points) {
            for (std::size_t axis = 0; axis < point.size(); ++axis) {
                least[axis] = std::min(least[axis], point[axis]);
                most[axis] = std::max(most[axis], point[axis]);
            }
        }
        const int index = accessor(points, "VEC3", BufferUse::kVertices);
        root["accessors"][index].update({{"min", least}, {"max", most}});
        return index;
    }

    Json attributes(const std::vector<GltfVertex>& vertices, GltfMesh::Kind kind) {
        Json all = {{"POSITION", positions(column_of(vertices, &GltfVertex::position))}};
        const auto add = [&](const char* attribute, auto member, const char* type) {
            all[attribute] = accessor(column_of(vertices, member), type, BufferUse::kVertices);
        };
        add("TEXCOORD_0", &GltfVertex::uv, "VEC2");
        if (kind == GltfMesh::Kind::kTerrain) {
            add("NORMAL", &GltfVertex::normal, "VEC3");
            add("_GROUND_TYPE", &GltfVertex::ground, "SCALAR");
            add("_WALK_MASK", &GltfVertex::walk_mask, "SCALAR");
            add("_FLAGS", &GltfVertex::flags, "SCALAR");
        } else if (kind == GltfMesh::Kind::kEditableTerrain) {
            // A second UV set is the only data of ours that passes through Blender with its default settings.
            add("TEXCOORD_1", &GltfVertex::identity, "VEC2");
        } else if (kind == GltfMesh::Kind::kSkinned) {
            // Four bytes each, of which only the first joint has any weight.
            const std::vector<std::uint8_t> joints = column_of(vertices, &GltfVertex::joint);
            all["JOINTS_0"] = accessor(std::vector<std::uint32_t>(joints.begin(), joints.end()), "VEC4",
                                       BufferUse::kVertices, kGlUnsignedByte);
            all["WEIGHTS_0"] =
                accessor(std::vector(vertices.size(), std::array<float, 4>{1}), "VEC4", BufferUse::kVertices);
        }
        return all;
    }

    Json primitive(int material, const std::vector<GltfVertex>& corners, GltfMesh::Kind kind) {
        if (sharing == Vertices::kSeparate) {
            return {{"attributes", attributes(corners, kind)}, {"material", material}};
        }
        std::map<GltfVertex, std::uint32_t> known;
        std::vector<GltfVertex> vertices;
        std::vector<std::uint32_t> indices;
        for (const GltfVertex& corner : corners) {
            const auto [entry, is_new] = known.try_emplace(corner, static_cast<std::uint32_t>(vertices.size()));
            if (is_new) {
                vertices.push_back(corner);
            }
            indices.push_back(entry->second);
        }
        return {{"attributes", attributes(vertices, kind)},
                {"indices", accessor(indices, "SCALAR", BufferUse::kIndices, kGlUnsignedInt)},
                {"material", material}};
    }

    Sink binary;
    Vertices sharing;
    std::size_t binary_size = 0;
    Json root = {{"asset", {{"version", "2.0"}, {"generator", "psxworld"}}}};
    Json scene = Json::object();
    std::map<std::string, int> textures;
    std::map<std::string, int> materials;
    int first_joint = 0;
};

GltfWriter::GltfWriter(Sink binary, Vertices vertices)
    : document_(std::make_unique<Document>(std::move(binary), vertices)) {}

GltfWriter::~GltfWriter() = default;

void GltfWriter::add_material(const std::string& name, const std::string& image, bool semi_transparent) {
    Document& document = *document_;
    if (document.materials.contains(name)) {
        return;
    }
    Json surface = {{"baseColorFactor", {1, 1, 1, semi_transparent ? 0.5 : 1.0}}, {"metallicFactor", 0}};
    if (!image.empty()) {
        if (!document.textures.contains(image)) {
            document.textures[image] =
                document.append("textures", {{"sampler", 0}, {"source", document.append("images", {{"uri", image}})}});
        }
        surface["baseColorTexture"]["index"] = document.textures[image];
    }
    document.materials[name] = document.append("materials", {{"name", name},
                                                             {"pbrMetallicRoughness", surface},
                                                             {"alphaMode", semi_transparent ? "BLEND" : "MASK"},
                                                             {"doubleSided", true}});
}

void GltfWriter::add_object(const std::string& name, const GltfMesh& mesh, const Vec3& translation) {
    Document& document = *document_;
    Json primitives;
    for (const auto& [material, corners] : mesh.corners) {
        primitives.push_back(document.primitive(document.materials.at(material), corners, mesh.kind));
    }
    if (primitives.empty()) {
        return;
    }
    Json node = {{"name", name}, {"mesh", document.append("meshes", {{"name", name}, {"primitives", primitives}})}};
    if (mesh.kind == GltfMesh::Kind::kSkinned) {
        node["skin"] = 0;
    } else {
        node["translation"] = translation;
    }
    document.scene["nodes"].push_back(document.append("nodes", node));
}

void GltfWriter::add_skeleton(const std::vector<GltfJoint>& joints) {
    Document& document = *document_;
    std::vector<int> nodes;
    std::vector<std::array<float, 16>> inverse_binds;
    for (const GltfJoint& joint : joints) {
        const int node = document.append(
            "nodes",
            {{"name", joint_name(nodes.size())}, {"translation", joint.translation}, {"rotation", joint.rotation}});
        (nodes.empty() ? document.scene["nodes"] : document.root["nodes"][nodes[joint.parent]]["children"])
            .push_back(node);
        nodes.push_back(node);
        inverse_binds.push_back(joint.inverse_bind);
    }
    document.first_joint = nodes[0];
    const int matrices = document.accessor(inverse_binds, "MAT4", BufferUse::kOther);
    document.append("skins", {{"joints", nodes}, {"inverseBindMatrices", matrices}});
}

void GltfWriter::add_animation(const std::string& name, const GltfAnimation& animation) {
    Document& document = *document_;
    const int times = document.accessor(animation.seconds, "SCALAR", BufferUse::kOther);
    document.root["accessors"][times]["min"].push_back(animation.seconds.front());
    document.root["accessors"][times]["max"].push_back(animation.seconds.back());
    Json item = {{"name", name}};
    int joint = 0;
    const auto add_channel = [&](const char* path, int values) {
        item["samplers"].push_back({{"input", times}, {"output", values}});
        item["channels"].push_back(
            {{"sampler", joint}, {"target", {{"node", document.first_joint + joint}, {"path", path}}}});
        ++joint;
    };
    add_channel("translation", document.accessor(animation.translations, "VEC3", BufferUse::kOther));
    for (const std::vector<Quaternion>& rotations : animation.rotations) {
        add_channel("rotation", document.accessor(rotations, "VEC4", BufferUse::kOther));
    }
    document.append("animations", std::move(item));
}

bool GltfWriter::has_binary() const { return document_->binary_size != 0; }

std::string GltfWriter::finish(const std::string& binary_uri) {
    Document& document = *document_;
    document.root["scene"] = document.append("scenes", document.scene);
    if (!document.textures.empty()) {
        document.append("samplers", {{"magFilter", kGlNearest},
                                     {"minFilter", kGlNearest},
                                     {"wrapS", kGlClampToEdge},
                                     {"wrapT", kGlClampToEdge}});
    }
    if (has_binary()) {
        Json buffer = {{"byteLength", document.binary_size}};
        if (!binary_uri.empty()) {
            buffer["uri"] = binary_uri;
        }
        document.append("buffers", buffer);
    }
    return document.root.dump();
}

std::vector<std::uint8_t> write_glb(const std::function<void(GltfWriter&)>& fill) {
    constexpr std::uint32_t kMagic = 0x46546C67, kVersion = 2, kJsonChunk = 0x4E4F534A, kBinaryChunk = 0x004E4942;
    writers::Bytes binary;
    GltfWriter writer([&binary](std::span<const std::uint8_t> bytes) { writers::put_all(binary, bytes); },
                      GltfWriter::Vertices::kSeparate);
    fill(writer);
    std::string json = writer.finish("");
    json.resize((json.size() + 3) / 4 * 4, ' ');

    writers::Bytes chunks;
    const auto add_chunk = [&chunks](std::uint32_t type, const auto& content) {
        writers::put_u32(chunks, content.size());
        writers::put_u32(chunks, type);
        writers::put_all(chunks, content);
    };
    add_chunk(kJsonChunk, json);
    if (!binary.empty()) {
        add_chunk(kBinaryChunk, binary);
    }
    writers::Bytes file;
    writers::put_all(file, std::array{kMagic, kVersion});
    writers::put_u32(file, file.size() + 4 + chunks.size());
    writers::put_all(file, chunks);
    return file;
}

std::string joint_name(std::size_t joint) { return joint == 0 ? "base" : fmt::format("bone-{:02}", joint); }

}  // namespace psx::assets
