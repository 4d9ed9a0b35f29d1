// The terrain as glTF.
#include <fmt/format.h>

#include "platform/game/segment_reader.hpp"
#include "tools/assets/meshes.hpp"
#include "tools/assets/terrain.hpp"
#include "tools/export/export.hpp"
#include "tools/export/gltf_folder.hpp"

namespace psx::exports {

void export_terrain(const game::Game& game, const std::filesystem::path& folder, const Progress& progress) {
    assets::TerrainTextures textures(game.data(), game.storage());
    game::SegmentReader reader(game);
    GltfFolder terrain(folder, "terrain");
    GltfFolder story(folder, "story");
    const auto count = static_cast<int>(game.data().segment_count);
    for (int index = 0; index < count; ++index) {
        GltfFolder& file = index < world::kMapSegments ? terrain : story;
        const auto material_of = [&, variant = assets::uses_variant_pages(index)](const world::Triangle& triangle) {
            const bool blended = (triangle.flags & world::surface::kSemiTransparent) != 0;
            return assets::Material{file.material(textures.of(triangle, variant), blended)};
        };
        file.scene().add_object(fmt::format("segment-{:03}", index),
                                assets::segment_mesh(reader.read(index), assets::GltfMesh::Kind::kTerrain, material_of),
                                assets::segment_origin(index));
        progress(index + 1, count);
    }
    terrain.commit();
    story.commit();
}

}  // namespace psx::exports
