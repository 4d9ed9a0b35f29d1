#include "world/draw/terrain_textures.hpp"

namespace psx::world {

TerrainTextures::TerrainTextures(const GameData& data, const Atlas& atlas, const SceneryState& scenery)
    : data_(data),
      atlas_(atlas),
      roads_(data.road_textures),
      water_(Origin::of(atlas.water)),
      far_water_(Origin::of(atlas.far_water.value_or(SheetPlace()))),
      water_palettes_(atlas.water_palettes),
      has_far_water_(atlas.far_water.has_value()) {
    for (std::size_t page = 0; page < low_land_.size(); ++page) {
        low_land_[page] = Origin::of(atlas.low_land[page]);
    }
    const RenderTuning& tuning = data.tuning.render;
    for (std::int32_t place = 0; place < 4; ++place) {
        const DetailPair& pair = scenery.detail[place / 2];
        const std::size_t page = 2U * pair.texture_set + place % 2;
        if (page < detail_.size() && place % 2 < pair.pages_ready()) {
            const VramPoint image = tuning.detail_images[place], palettes = tuning.detail_palettes[place];
            detail_[page] = packets::TexturePage::at({image.x, image.y}, packets::TextureDepth::k8Bit).bits |
                            std::uint32_t{packets::Clut::at({palettes.x, palettes.y}).bits} << 16;
        }
    }
}

RoadTexture TerrainTextures::road_from_pictures(const Triangle& triangle) const {
    constexpr packets::Point kRoadSheet = {832, 256};
    constexpr std::int32_t kTexelsPerWord = 4;
    RoadTexture texture = {packets::TexturePage::at(kRoadSheet, packets::TextureDepth::k4Bit).bits};
    const std::int32_t x =
        kRoadSheet.x + (triangle.uv[0].u + triangle.uv[1].u + triangle.uv[2].u) / (3 * kTexelsPerWord);
    const std::int32_t y = kRoadSheet.y + (triangle.uv[0].v + triangle.uv[1].v + triangle.uv[2].v) / 3;
    for (const Tim& tim : data_.road_pictures) {
        if (x >= tim.image.x && x < tim.image.x + tim.image.width && y >= tim.image.y &&
            y < tim.image.y + tim.image.height) {
            texture.palette = packets::Clut::at({tim.palette.x, tim.palette.y}).bits;
        }
    }
    return texture;
}

}  // namespace psx::world
