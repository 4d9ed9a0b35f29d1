#include "tools/assets/terrain_textures.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "world/data/texl.hpp"

namespace psx::assets {
namespace {

std::span<const world::Tim> picture_range(const world::Pictures& pictures, std::size_t first, std::size_t end) {
    return {pictures.begin() + std::min(first, pictures.size()), pictures.begin() + std::min(end, pictures.size())};
}

}  // namespace

TerrainTextures::TerrainTextures(const world::GameData& data, world::Storage& storage)
    : data_(data), storage_(storage), vram_(resident_vram(data, storage)) {}

const Texture& TerrainTextures::of(const world::Triangle& triangle, bool variant) {
    const int u = (triangle.uv[0].u + triangle.uv[1].u + triangle.uv[2].u) / 3;
    const int v = (triangle.uv[0].v + triangle.uv[1].v + triangle.uv[2].v) / 3;
    if (sheet_of(triangle) == Sheet::kRoad) {
        return triangle.texture < data_.road_textures.size()
                   ? road(triangle.texture)
                   : sheet(Sheet::kRoad, picture_range(data_.road_pictures, 0, world::kMaxPictures), u, v);
    }
    if (sheet_of(triangle) == Sheet::kWater) {
        return sheet(Sheet::kWater,
                     picture_range(data_.world_pictures, kFirstWaterPicture, kFirstWaterPicture + kWaterPictures), u,
                     v);
    }
    const int page = triangle.texture >> 4;
    const int palette = triangle.texture & 15;
    const bool swapped = variant && page / 4 == 1 && data_.texl_slot_count == world::kTexlSlots;
    return land(swapped ? page + 12 : page, palette == cell_at(u, v) ? kByCell : palette);
}

const Texture& TerrainTextures::land(int page, int palette) {
    Texture& texture = made_[{Sheet::kLand, page, palette}];
    if (!texture.name.empty()) {
        return texture;
    }
    texture.name = fmt::format("land-{:02}{}", page, palette == kByCell ? "" : fmt::format("-palette-{:02}", palette));
    const auto palette_at = [palette](int u, int v) { return palette == kByCell ? cell_at(u, v) : palette; };
    if (static_cast<std::uint32_t>(page) < data_.texl_slot_count) {
        texture.picture = decode_tim(storage_, world::texl_page(page), palette_at);
        return texture;
    }
    // The resident copy: two pages of half the size, side by side, with 16 palettes each.
    const auto pair = static_cast<std::size_t>(page / 2);
    const world::Tim tim = pair < data_.world_pictures.size() ? data_.world_pictures[pair] : world::Tim();
    texture.picture =
        decode_texels(Halfwords::of(storage_, tim.file, tim.image), {tim.depth, page % 2 * 32, 0, 128, 128},
                      Halfwords::of(storage_, tim.file, tim.palette).values,
                      [&](int u, int v) { return 16 * (page % 2 * 16 + palette_at(2 * u, 2 * v)); });
    return texture;
}

/// The pictures lie side by side in VRAM, and the one under (u, v) gives the palette.
const Texture& TerrainTextures::sheet(Sheet kind, std::span<const world::Tim> pictures, int u, int v) {
    const std::pair corner = joint_corner(pictures);
    const int left = corner.first;
    const int top = corner.second;
    const auto under = std::find_if(pictures.begin(), pictures.end(), [&](const world::Tim& tim) {
        const int across = u - texels_across(tim.image.x - left, tim.depth);
        const int down = v - (tim.image.y - top);
        return across >= 0 && across < texels_across(tim.image.width, tim.depth) && down >= 0 &&
               down < tim.image.height;
    });
    const auto index = static_cast<int>(under == pictures.end() ? 0 : under - pictures.begin());
    Texture& texture = made_[{kind, index, kByCell}];
    if (texture.name.empty()) {
        const world::Tim tim = pictures.empty() ? world::Tim() : pictures[index];
        texture = {fmt::format("{}-{:02}", kind == Sheet::kWater ? "water" : "road-sheet", index),
                   decode_texels(vram_, {tim.depth, left, top, 256, 256},
                                 Halfwords::of(storage_, tim.file, tim.palette).values, [](int, int) { return 0; })};
    }
    return texture;
}

const Texture& TerrainTextures::road(std::size_t index) {
    Texture& texture = made_[{Sheet::kRoad, static_cast<int>(index), 0}];
    if (texture.name.empty()) {
        const world::RoadTexture& words = data_.road_textures[index];
        texture = {fmt::format("road-{:02}", index), decode_page(vram_, words.page, words.palette)};
    }
    return texture;
}

}  // namespace psx::assets
