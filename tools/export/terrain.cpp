// The terrain as glTF.
#include <fmt/core.h>
#include <cmath>

#include "platform/game/segment_reader.hpp"
#include "tools/export/export.hpp"
#include "tools/export/gltf.hpp"
#include "world/data/position.hpp"

namespace psx::exports {
namespace {

Vec3 unit_normal(const gte::ShortVector& normal) {
    const Vec3 v = to_meters(gte::widen(normal));
    const float length = std::hypot(v[0], v[1], v[2]);
    return length == 0 ? Vec3{0, 1, 0} : Vec3{v[0] / length, v[1] / length, v[2] / length};
}

/// Around the segment's north-west corner.
GltfMesh segment_mesh(const world::Segment& segment, bool variant, TerrainTextures& textures, GltfFile& file) {
    GltfMesh mesh = {GltfMesh::Kind::kTerrain};
    for (int i = 0; i < world::kBlocksPerSegment; ++i) {
        const world::Block& block = segment.blocks[i];
        const gte::Vector origin = {i % 4 * world::kSquareSize, 0, -(i / 4) * world::kSquareSize};
        for (const world::Triangle& triangle : block.triangles) {
            const bool blended = (triangle.flags & world::surface::kSemiTransparent) != 0;
            std::vector<GltfVertex>& corners = mesh.corners[file.material(textures.of(triangle, variant), blended)];
            for (const int corner : {0, 2, 1}) {
                const world::TexCoord uv = triangle.uv[corner];
                corners.push_back(
                    {.position = to_meters(origin + gte::widen(block.vertices[triangle.vertices[corner]])),
                     .uv = texel_center(uv, 256, 256),
                     .normal = unit_normal(block.normals[triangle.normals[corner]]),
                     .ground = static_cast<float>(triangle.ground),
                     .walk_mask = static_cast<float>(triangle.walk_mask),
                     .flags = static_cast<float>(triangle.flags)});
            }
        }
    }
    return mesh;
}

}  // namespace

void export_terrain(const game::Game& game, const std::filesystem::path& folder, const Progress& progress) {
    constexpr std::uint16_t kEveryVariant = 0xFFFF;
    TerrainTextures textures(game.data(), game.storage());
    game::SegmentReader reader(game);
    GltfFile terrain(folder, "terrain");
    GltfFile story(folder, "story");
    for (int place = 0; place < world::kMapSegments; ++place) {
        const world::Position corner = world::Square::in_segment(place).corner();
        const auto add = [&](GltfFile& file, int index, bool variant) {
            file.add_object(fmt::format("segment-{:03}", index),
                            segment_mesh(reader.read(index), variant, textures, file),
                            to_meters({corner.x, 0, -corner.y}));
        };
        add(terrain, place, false);
        const int replacement = world::replace_segment(place, kEveryVariant);
        if (replacement != place && static_cast<std::uint32_t>(replacement) < game.data().segment_count) {
            add(story, replacement, replacement == world::replace_segment(place, 1));
        }
        progress(place + 1, world::kMapSegments);
    }
    terrain.commit();
    story.commit();
}

}  // namespace psx::exports
