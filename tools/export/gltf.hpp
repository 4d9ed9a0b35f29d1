// Writes glTF 2.0: NAME.gltf, NAME.bin, and PNG files in textures/. The .bin is streamed, so meshes need not be kept.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <psxworld/gte/types.hpp>
#include "tools/export/terrain_textures.hpp"

namespace psx::exports {

using Vec3 = std::array<float, 3>;
/// x, y, z, w
using Quaternion = std::array<float, 4>;

/// A person is 180 units tall. A power of two loses nothing on the way back.
inline constexpr float kUnitsPerMeter = 128;

/// From the engine's axes (x east, y down, z north) to glTF's (y up, z south): half a turn about x.
constexpr Vec3 to_meters(const gte::Vector& at) {
    return {static_cast<float>(at.x) / kUnitsPerMeter, static_cast<float>(-at.y) / kUnitsPerMeter,
            static_cast<float>(-at.z) / kUnitsPerMeter};
}

constexpr std::array<float, 2> texel_center(world::TexCoord uv, int width, int height) {
    return {static_cast<float>(2 * uv.u + 1) / static_cast<float>(2 * width),
            static_cast<float>(2 * uv.v + 1) / static_cast<float>(2 * height)};
}

struct GltfVertex {
    Vec3 position{};
    std::array<float, 2> uv{};
    /// Terrain only.
    Vec3 normal{};
    float ground = 0, walk_mask = 0, flags = 0;
    /// Characters only.
    std::uint8_t joint = 0;

    auto operator<=>(const GltfVertex&) const = default;
};

struct GltfMesh {
    enum class Kind { kRigid, kTerrain, kSkinned };

    Kind kind = Kind::kRigid;
    /// By material: three corners for each triangle, anticlockwise from the front.
    std::map<int, std::vector<GltfVertex>> corners;
};

struct GltfJoint {
    /// An earlier joint. Joint 0 has none.
    int parent = 0;
    Vec3 translation{};
    Quaternion rotation = {0, 0, 0, 1};
    /// By columns.
    std::array<float, 16> inverse_bind{};
};

struct GltfAnimation {
    std::vector<float> seconds;
    /// Joint 0's, by key.
    std::vector<Vec3> translations;
    /// By joint from 1 on, then by key.
    std::vector<std::vector<Quaternion>> rotations;
};

class GltfFile {
public:
    GltfFile(const std::filesystem::path& folder, const std::string& name);
    GltfFile(const GltfFile&) = delete;
    GltfFile& operator=(const GltfFile&) = delete;
    ~GltfFile();

    /// Writes the texture when its name is first seen.
    int material(const Texture& texture, bool semi_transparent);
    void add_object(const std::string& name, const GltfMesh& mesh, const Vec3& translation = {});
    /// A file has one skeleton at most, which comes before its skinned mesh.
    void add_skeleton(const std::vector<GltfJoint>& joints);
    void add_animation(const std::string& name, const GltfAnimation& animation);

    void commit();

private:
    struct Document;
    std::unique_ptr<Document> document_;
};

}  // namespace psx::exports
