// Roads and railways. u runs along them, and `aside` is 0 in the middle and 15 at either edge.
#include <cstdlib>

#include "tools/demo/art/bitmap.hpp"
#include "tools/demo/art/pictures.hpp"
#include "tools/demo/atlas.hpp"

namespace psx::demo {
namespace {

constexpr Tones kGravel = {0x74684C, 0xA09270, 0xC4B894};

Rgb road_color(int u, int aside, Real speck) {
    if (aside > 12) {
        return kGravel.at(speck * 0.5_r - (aside == 15 ? 0.5_r : 0_r));
    }
    if (aside == 0 && u < 8) {
        return rgb(0xE4DCB8);
    }
    return Tones{0x54545A, 0x727278, 0x909094}.at(speck * 0.25_r + (aside > 3 && aside < 9 ? 0.2_r : -0.1_r));
}

Rgb track_color(int /*u*/, int aside, Real speck) {
    const Real rut = aside > 4 && aside < 9 ? -0.45_r : 0.15_r;
    return Tones{0x7C5C38, 0xAC8C5C, 0xCCB080}.at(speck * 0.35_r + (aside > 13 ? -0.6_r : rut));
}

Rgb railway_color(int u, int aside, Real speck) {
    if (aside == 7 || aside == 8) {
        return rgb(aside == 7 ? 0xD0D4DC : 0x585C68);
    }
    return aside < 12 && u % 4 < 2 ? rgb(0x48301C) : lit(kGravel.at(speck * 0.6_r), 0.85_r);
}

Rgb pier_color(int u, int aside, Real speck) {
    const Real board = u % 4 == 0 || aside > 13 ? -0.6_r : scatter(u / 4, 0, 111) * 0.3_r + 0.2_r;
    return Tones{0x48301C, 0x8C6C44, 0xB89868}.at(board + speck * 0.15_r);
}

}  // namespace

void paint_ways(writers::Wmset& wmset) {
    constexpr VramPlace kSheet = {832, 256};
    constexpr std::array kColors = {road_color, track_color, railway_color, pier_color};
    constexpr int kPeriod = atlas::kWayPeriod / atlas::kWayUnitsPerTexel;
    std::vector<writers::Bytes> pictures;
    std::vector<world::RoadTexture> textures;
    for (const Patch& patch : atlas::kWays) {
        const Bitmap bitmap = Bitmap::painted(patch.width, patch.height, [&](int u, int v) {
            return kColors[patch.selector](u % kPeriod, std::abs(2 * v - 31) / 2, scatter(u % kPeriod, v, 110));
        });
        const VramPlace palette = {16 * patch.selector, 248};
        pictures.push_back(writers::write_tim(
            place_picture(reduce(bitmap, 16), {kSheet.x + patch.u / 4, kSheet.y + patch.v}, palette)));
        textures.push_back({kSheet.page_word(), palette.palette_word()});
    }
    wmset[world::Section::kRoadPictures] = writers::list_section(pictures);
    wmset[world::Section::kRoadTextures] = writers::record_section(textures);
}

}  // namespace psx::demo
