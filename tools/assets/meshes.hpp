// The terrain and the models as glTF meshes. The caller chooses each face's material.
#pragma once

#include <functional>
#include <string>

#include "tools/assets/gltf.hpp"
#include "tools/assets/skeleton.hpp"
#include "world/data/rigid_model.hpp"

namespace psx::assets {

/// The texels that glTF's UVs from 0 to 1 span.
struct UvFrame {
    int width = 256, height = 256;
    int left = 0, top = 0;

    /// The center of the texel.
    Vec2 to_gltf(world::TexCoord uv) const;
};

struct Material {
    std::string name;
    UvFrame frame;
};

/// The game's faces are clockwise from the front and glTF's are counterclockwise: glTF's corner i is stored corner
/// kCornerOrder[i]. The last three are the second half of a quad.
inline constexpr std::array kCornerOrder = {0, 2, 1, 1, 2, 3};

/// The north-west corner of a file segment, which is the origin of its mesh.
Vec3 segment_origin(int file_segment);
/// The north-west corner of a block, within its segment.
gte::Vector block_origin(int block);

/// A triangle's GltfVertex::identity starts with 1 + this x its block + its index in the block.
inline constexpr int kIdentitiesPerBlock = 256;

GltfMesh segment_mesh(const world::Segment& segment, GltfMesh::Kind kind,
                      const std::function<Material(const world::Triangle&)>& material_of);

/// `material_of` gets a face's palette word, and whether the face is semi-transparent.
GltfMesh rigid_mesh(const world::RigidModel& model, const std::function<Material(std::uint16_t, bool)>& material_of);

/// `material_of` gets a face's texture number, and whether the face is semi-transparent.
GltfMesh character_mesh(const world::Character& character, const RestPose& pose,
                        const std::function<Material(std::uint16_t, bool)>& material_of);

/// The joint that moves each of the character's vertices.
std::vector<std::uint8_t> vertex_joints(const world::Character& character);

}  // namespace psx::assets
