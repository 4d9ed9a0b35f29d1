#include "tools/demo/art/painters.hpp"
#include "tools/demo/art/pictures.hpp"
#include "world/data/texl.hpp"

namespace psx::demo {
namespace {

/// Into rows of 256.
void copy_indices(const IndexedBitmap& picture, std::vector<std::uint8_t>& into, int u, int v) {
    for (std::size_t i = 0; i < picture.indices.size(); ++i) {
        into[(v + i / picture.width) * 256 + u + i % picture.width] = picture.indices[i];
    }
}

}  // namespace

writers::Bytes paint_land(WorldPictures& pictures) {
    constexpr int kSets = 8;
    std::vector<writers::TexlPage> pages(world::kTexlSlots);
    std::vector<IndexedBitmap> halves(kSets, {256, std::vector<std::uint8_t>(256 * 128), std::vector<std::uint16_t>(512)});
    for (const Climate& climate : kClimates) {
        for (const auto painter : {paint_grounds, paint_plants, paint_buildings}) {
            for (const auto& [patch, bitmap] : painter(climate)) {
                const int side = patch.selector >> 4;
                writers::TexlPage& page = pages[2 * climate.texture_set + side];
                const IndexedBitmap detail = reduce(bitmap, 256, patch.translucent);
                copy_indices(detail, page.texels, patch.u, patch.v);
                std::copy_n(detail.palette.begin(), 256, page.palettes.begin() + (patch.selector & 15) * 256);

                IndexedBitmap& pair = halves[climate.texture_set];
                const IndexedBitmap half = reduce(bitmap.halved(), 16, patch.translucent);
                copy_indices(half, pair.indices, 128 * side + patch.u / 2, patch.v / 2);
                std::copy_n(half.palette.begin(), 16, pair.palette.begin() + patch.selector * 16);
            }
        }
    }
    for (int set = 0; set < kSets; ++set) {
        pictures[set] = place_picture(halves[set], {set / 2 * 64, 256 + set % 2 * 128}, {0, 224 + 2 * set}, 2);
    }
    return writers::write_texl(pages);
}

}  // namespace psx::demo
