#include "tools/assets/meshes.hpp"

#include <algorithm>
#include <cmath>

#include "tools/assets/terrain.hpp"
#include "world/data/position.hpp"

namespace psx::assets {
namespace {

std::span<const int> triangle_corners(std::size_t face_corners) {
    return std::span(kCornerOrder).first(face_corners == 4 ? 6 : 3);
}

Vec3 unit_normal(const gte::ShortVector& normal) {
    const Vec3 v = to_meters(gte::widen(normal));
    const float length = std::hypot(v[0], v[1], v[2]);
    return length == 0 ? Vec3{0, 1, 0} : Vec3{v[0] / length, v[1] / length, v[2] / length};
}

}  // namespace

Vec2 UvFrame::to_gltf(world::TexCoord uv) const {
    return {static_cast<float>(2 * (uv.u - left) + 1) / static_cast<float>(2 * width),
            static_cast<float>(2 * (uv.v - top) + 1) / static_cast<float>(2 * height)};
}

Vec3 segment_origin(int file_segment) {
    const world::Position corner = world::Square::in_segment(map_segment_of(file_segment)).corner();
    return to_meters({corner.x, 0, -corner.y});
}

gte::Vector block_origin(int block) { return {block % 4 * world::kSquareSize, 0, -(block / 4) * world::kSquareSize}; }

GltfMesh segment_mesh(const world::Segment& segment, GltfMesh::Kind kind,
                      const std::function<Material(const world::Triangle&)>& material_of) {
    GltfMesh mesh = {kind};
    for (int i = 0; i < world::kBlocksPerSegment; ++i) {
        const world::Block& block = segment.blocks[i];
        int identity = 1 + kIdentitiesPerBlock * i;
        for (const world::Triangle& triangle : block.triangles) {
            const Material material = material_of(triangle);
            std::vector<GltfVertex>& corners = mesh.corners[material.name];
            for (const int corner : triangle_corners(3)) {
                GltfVertex vertex = {to_meters(block_origin(i) + gte::widen(block.vertices[triangle.vertices[corner]])),
                                     material.frame.to_gltf(triangle.uv[corner])};
                if (kind == GltfMesh::Kind::kEditableTerrain) {
                    vertex.identity = {static_cast<float>(identity), static_cast<float>(corner)};
                } else {
                    vertex.normal = unit_normal(block.normals[triangle.normals[corner]]);
                    vertex.ground = triangle.ground;
                    vertex.walk_mask = triangle.walk_mask;
                    vertex.flags = triangle.flags;
                }
                corners.push_back(vertex);
            }
            ++identity;
        }
    }
    return mesh;
}

GltfMesh rigid_mesh(const world::RigidModel& model, const std::function<Material(std::uint16_t, bool)>& material_of) {
    GltfMesh mesh;
    const auto add_faces = [&](const auto& faces) {
        for (const auto& face : faces) {
            const Material material = material_of(face.palette, (face.flags & world::kRigidSemiTransparent) != 0);
            for (const int corner : triangle_corners(face.vertices.size())) {
                mesh.corners[material.name].push_back({to_meters(gte::widen(model.vertices[face.vertices[corner]])),
                                                       material.frame.to_gltf(face.uv[corner])});
            }
        }
    };
    add_faces(model.triangles);
    add_faces(model.quads);
    return mesh;
}

std::vector<std::uint8_t> vertex_joints(const world::Character& character) {
    std::vector<std::uint8_t> joints(character.vertices.size());
    for (const world::Skin& skin : character.skins) {
        std::fill_n(joints.begin() + skin.first_vertex, skin.vertex_count, static_cast<std::uint8_t>(skin.bone));
    }
    return joints;
}

GltfMesh character_mesh(const world::Character& character, const RestPose& pose,
                        const std::function<Material(std::uint16_t, bool)>& material_of) {
    const std::vector<std::uint8_t> joints = vertex_joints(character);
    GltfMesh mesh = {GltfMesh::Kind::kSkinned};
    for (const world::CharacterFace& face : character.faces) {
        const Material material = material_of(face.texture, (face.flags & world::CharacterFace::kSemiTransparent) != 0);
        for (const int corner : triangle_corners(face.corners())) {
            const std::size_t vertex = face.vertices[corner];
            mesh.corners[material.name].push_back(
                {.position = pose.places[joints[vertex]].apply(to_meters(gte::widen(character.vertices[vertex]))),
                 .uv = material.frame.to_gltf(face.uv[corner]),
                 .joint = joints[vertex]});
        }
    }
    return mesh;
}

}  // namespace psx::assets
