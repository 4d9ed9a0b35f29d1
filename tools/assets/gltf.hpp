// Writes glTF 2.0. The binary data is passed on as it is made, so a large scene need not be kept in memory.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <psxworld/gte/types.hpp>

namespace psx::assets {

using Vec2 = std::array<float, 2>;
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

struct GltfVertex {
    Vec3 position{};
    Vec2 uv{};
    /// Editable terrain only: which stored triangle this is, and which of its corners.
    Vec2 identity{};
    /// Exported terrain only.
    Vec3 normal{};
    float ground = 0, walk_mask = 0, flags = 0;
    /// Characters only.
    std::uint8_t joint = 0;

    auto operator<=>(const GltfVertex&) const = default;
};

struct GltfMesh {
    enum class Kind { kRigid, kTerrain, kEditableTerrain, kSkinned };

    Kind kind = Kind::kRigid;
    /// By the material's name: three corners for each triangle, counterclockwise from the front.
    std::map<std::string, std::vector<GltfVertex>> corners;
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

class GltfWriter {
public:
    using Sink = std::function<void(std::span<const std::uint8_t>)>;
    /// Blender deletes a triangle that has the same three vertices as another, so files to be edited share none.
    enum class Vertices { kShared, kSeparate };

    GltfWriter(Sink binary, Vertices vertices);
    GltfWriter(const GltfWriter&) = delete;
    GltfWriter& operator=(const GltfWriter&) = delete;
    ~GltfWriter();

    /// Does nothing if there is a material of that name already. `image` is a relative URI, or empty for no texture.
    void add_material(const std::string& name, const std::string& image, bool semi_transparent);
    /// The mesh's materials have been added.
    void add_object(const std::string& name, const GltfMesh& mesh, const Vec3& translation = {});
    /// A file has one skeleton at most, which comes before its skinned mesh.
    void add_skeleton(const std::vector<GltfJoint>& joints);
    void add_animation(const std::string& name, const GltfAnimation& animation);

    bool has_binary() const;
    /// Returns the JSON. `binary_uri` names the file that the sink wrote, or is empty for a .glb file.
    std::string finish(const std::string& binary_uri);

private:
    struct Document;
    std::unique_ptr<Document> document_;
};

/// A whole .glb file with what `fill` adds. Its triangles share no vertices.
std::vector<std::uint8_t> write_glb(const std::function<void(GltfWriter&)>& fill);

/// The node of joint 0 is "base", and those of the bones are "bone-01" and so on.
std::string joint_name(std::size_t joint);

}  // namespace psx::assets
