// Roads and railways. In the functions that color them, `u` runs along the way, `aside` is 0 in its middle and 15 at
// either edge, and `speck` is the texel's own noise.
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

/// Cobbles, in a tone that depends on `swatch`.
Rgb cobble_color(int swatch, int u, int v) {
    const int shifted = u + v / 4 % 2 * 2;
    const Real level = v % 4 == 0 || shifted % 4 == 0 ? -0.5_r : scatter(shifted / 4 % 4, v / 4, 112 + swatch) * 0.4_r;
    const Climate& climate = kClimates[swatch % kClimates.size()];
    return (swatch < static_cast<int>(kClimates.size()) ? climate.rock : climate.sand).at(level);
}

}  // namespace

void paint_ways(writers::Wmset& wmset) {
    constexpr VramPlace kSheet = {832, 256}, kFirstPalette = {0, 248};
    std::vector<writers::Bytes> pictures;
    std::vector<world::RoadTexture> textures;
    const auto add = [&](int u, int v, const Bitmap& bitmap) {
        const VramPlace palette = {kFirstPalette.x + 16 * static_cast<int>(pictures.size()), kFirstPalette.y};
        pictures.push_back(
            writers::write_tim(place_picture(reduce(bitmap, 16), {kSheet.x + u / 4, kSheet.y + v}, palette)));
        textures.push_back({kSheet.page_word(), palette.palette_word()});
    };

    constexpr std::array kColors = {road_color, track_color, railway_color, pier_color};
    constexpr int kPeriod = atlas::kWayPeriod / atlas::kWayUnitsPerTexel;
    for (const Patch& patch : atlas::kWays) {
        add(patch.u, patch.v, Bitmap::painted(patch.width, patch.height, [&](int u, int v) {
                const int aside = std::abs(2 * v + 1 - patch.height) / 2;
                return kColors[patch.selector](u % kPeriod, aside, scatter(u % kPeriod, v, 110));
            }));
    }

    // The game's tools read exactly 13 pictures. The rest are swatches of cobbles that no way of the demo uses, in the
    // strip of the sheet that the game shows only late in its story.
    constexpr int kRoadPictures = 13, kLateStrip = 128, kSwatchSize = 16, kSwatchesAcross = 4;
    for (int swatch = 0; pictures.size() < kRoadPictures; ++swatch) {
        add(kLateStrip + swatch % kSwatchesAcross * kSwatchSize, swatch / kSwatchesAcross * kSwatchSize,
            Bitmap::painted(kSwatchSize, kSwatchSize, [&](int u, int v) { return cobble_color(swatch, u, v); }));
    }
    wmset[world::Section::kRoadPictures] = writers::list_section(pictures);
    wmset[world::Section::kRoadTextures] = writers::record_section(textures);
}

}  // namespace psx::demo
