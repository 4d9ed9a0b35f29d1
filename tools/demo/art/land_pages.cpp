// Lays the land's pictures out on texture pages: the near pages of texl.obj, and the half-size far pages.
#include "tools/demo/art/painters.hpp"
#include "tools/demo/art/pictures.hpp"
#include "tools/demo/atlas.hpp"
#include "world/data/texl.hpp"

namespace psx::demo {
namespace {

constexpr int kPageSize = atlas::kTilesAcrossPage * atlas::kTileSize;
constexpr int kNearColors = 256, kFarColors = 16;

struct Tile {
    Bitmap bitmap;
    bool translucent = false;
};

/// A climate's tiles, each with the paintings that lie in it.
std::vector<Tile> paint_tiles(const Climate& climate) {
    std::vector<Tile> tiles(atlas::kTilesPerClimate);
    for (const auto painter : {paint_grounds, paint_plants, paint_buildings}) {
        for (const Painting& painting : painter(climate)) {
            const Patch& patch = painting.patch;
            Tile& tile = tiles[patch.selector];
            if (tile.bitmap.texels.empty()) {
                // What the paintings leave free repeats a texel, so that an opaque tile stays opaque.
                const auto background = [&](int /*u*/, int /*v*/) { return painting.bitmap.texels[0]; };
                tile = {Bitmap::painted(atlas::kTileSize, atlas::kTileSize, background), patch.translucent};
            }
            tile.bitmap.paste(painting.bitmap, patch.u % atlas::kTileSize, patch.v % atlas::kTileSize);
        }
    }
    return tiles;
}

/// Copies a tile's indices to (u, v) of a picture that is one page wide.
void copy_indices(const IndexedBitmap& tile, std::vector<std::uint8_t>& into, int u, int v) {
    for (std::size_t i = 0; i < tile.indices.size(); ++i) {
        into[(v + i / tile.width) * kPageSize + u + i % tile.width] = tile.indices[i];
    }
}

/// A texture set's two far pages lie side by side in one picture, whose palettes are two rows of 16.
writers::TimPicture place_far_pages(const IndexedBitmap& pages, int set) {
    constexpr VramPlace kFirstImage = {0, 256}, kFirstPalettes = {0, 224};
    return place_picture(pages, {kFirstImage.x + set / 2 * kPageSize / 4, kFirstImage.y + set % 2 * kPageSize / 2},
                         {kFirstPalettes.x, kFirstPalettes.y + 2 * set}, world::TimDepth::k4Bit, 2);
}

}  // namespace

writers::Bytes paint_land(WorldPictures& pictures) {
    std::vector<writers::TexlPage> near_pages(world::kTexlSlots);
    std::vector<IndexedBitmap> far_pages(world::kTextureSets,
                                         {kPageSize, std::vector<std::uint8_t>(kPageSize * kPageSize / 2),
                                          std::vector<std::uint16_t>(atlas::kTilesPerClimate * kFarColors)});
    for (const Climate& climate : kClimates) {
        const std::vector<Tile> tiles = paint_tiles(climate);
        for (int index = 0; index < atlas::kTilesPerClimate; ++index) {
            const auto& [bitmap, translucent] = tiles[index];
            const Patch place = atlas::tile(index);
            const int side = index / atlas::kTilesPerPage;

            writers::TexlPage& page = near_pages[2 * climate.texture_set + side];
            const IndexedBitmap full = reduce(bitmap, kNearColors, translucent);
            copy_indices(full, page.texels, place.u, place.v);
            std::copy_n(full.palette.begin(), kNearColors,
                        page.palettes.begin() + index % atlas::kTilesPerPage * kNearColors);

            IndexedBitmap& pair = far_pages[climate.texture_set];
            const IndexedBitmap half = reduce(bitmap.halved(), kFarColors, translucent);
            copy_indices(half, pair.indices, (kPageSize * side + place.u) / 2, place.v / 2);
            std::copy_n(half.palette.begin(), kFarColors, pair.palette.begin() + index * kFarColors);
        }
    }
    for (int set = 0; set < world::kTextureSets; ++set) {
        pictures[set] = place_far_pages(far_pages[set], set);
    }
    return writers::write_texl(near_pages);
}

}  // namespace psx::demo
