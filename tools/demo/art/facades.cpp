// Walls and roofs.
#include <cstdlib>

#include "tools/demo/art/painters.hpp"
#include "tools/demo/atlas.hpp"

namespace psx::demo {
namespace {

constexpr Tones kTimber = {0x38220F, 0x704A28, 0xA87C4C};

/// A window or a door, in texels.
struct Opening {
    int u, v, width, height;
    bool door = false;

    bool holds(int at_u, int at_v, int margin = 0) const {
        return at_u >= u - margin && at_u < u + width + margin && at_v >= v - margin && at_v < v + height + margin;
    }
};

Rgb stonework(const Climate& climate, int u, int v) {
    const int shifted = u + v / 3 % 2 * 4;
    const Real joint = v % 3 == 0 || shifted % 8 == 0 ? 0.3_r : 0_r;
    const Real level = scatter(shifted / 8, v / 3, 80) * 0.25_r - joint;
    return mix(climate.rock.at(level + 0.6_r), climate.plaster.at(level), 0.35_r);
}

Rgb half_timbered(const Climate& climate, int u, int v, int height) {
    if (v >= height - 5) {
        return lit(stonework(climate, u, v), 0.8_r);
    }
    if (u < 2 || u > 29 || (height > 32 && v % 21 > 18)) {
        return kTimber.at(scatter(u, v, 81) * 0.2_r);
    }
    return climate.plaster.at(scatter(u, v, 82) * 0.25_r + 0.2_r);
}

/// Where the climate has lamps, the wall is drawn at twice its painted brightness whatever the light, so that the
/// windows shine. The rest of the wall is then painted dark, in the color of the twilight.
Painting facade(const Climate& climate, const Patch& patch, const std::vector<Opening>& openings, bool stone) {
    const Rgb light = rgb(climate.twilight);
    return Painting::of(patch, [&](int u, int v) {
        Rgb color = stone ? stonework(climate, u, v) : half_timbered(climate, u, v, patch.height);
        for (const Opening& opening : openings) {
            if (opening.holds(u, v) && !opening.door && climate.twilight != 0) {
                return mix(rgb(0x807848), rgb(0x805820), fraction(v - opening.v, opening.height));
            }
            if (opening.holds(u, v)) {
                color = opening.door ? kTimber.at(u % 3 == 0 ? -0.5_r : 0_r)
                                     : mix(rgb(0x182438), rgb(0x5078A0), fraction(v - opening.v, opening.height));
            } else if (opening.holds(u, v, 1)) {
                color = kTimber.at(0.3_r);
            }
        }
        // The eaves shade the top of the wall.
        color = lit(color, lerp(0.55_r, 1_r, ramp(v, 1, 6)));
        return climate.twilight == 0 ? color
                                     : Rgb{color.r * light.r / 512, color.g * light.g / 512, color.b * light.b / 512};
    });
}

Painting roofing(const Patch& patch, const Tones& tones) {
    return Painting::of(patch, [&](int u, int v) {
        const Real course = v % 6 == 5 ? -0.5_r : fraction(v % 6, 14);
        return tones.at(course + scatter((u + v / 6 % 2 * 2) / 4, v / 6, 83) * 0.22_r + fraction(12 - v, 50));
    });
}

Rgb arches(const Climate& climate, int u, int v) {
    const int across = 2 * (u % 16) - 15;
    const int above = std::max(22 - v, 0);
    const bool open = across * across + above * above < 130;
    return open ? mix(rgb(0x101C28), rgb(0x204058), ramp(v, 14, 31)) : stonework(climate, u, v);
}

/// A pale board in a wooden frame, with two lines of scribble.
Rgb signboard(int u, int v) {
    if (std::min({u, v, atlas::kSignboard.width - 1 - u, atlas::kSignboard.height - 1 - v}) < 2) {
        return kTimber.at(0.55_r);
    }
    const bool upper_line = (v == 5 || v == 6) && u != 9 && u != 10;
    const bool lower_line = (v == 9 || v == 10) && u != 13 && u != 14 && u < 18;
    return u > 3 && u < 20 && (upper_line || lower_line) ? kTimber.at(-0.4_r) : rgb(0xF0E2BC);
}

}  // namespace

std::vector<Painting> paint_buildings(const Climate& climate) {
    return {
        facade(climate, atlas::kHouseFront, {{5, 11, 5, 9}, {13, 13, 6, 19, true}, {22, 11, 5, 9}}, false),
        facade(climate, atlas::kHouseSide, {{7, 11, 6, 9}, {19, 11, 6, 9}}, false),
        facade(climate, atlas::kTallFront,
               {{6, 7, 6, 9}, {20, 7, 6, 9}, {6, 26, 6, 9}, {20, 26, 6, 9}, {6, 46, 6, 9}, {19, 46, 8, 18, true}},
               false),
        facade(climate, atlas::kBelfry, {{7, 7, 6, 13}, {19, 7, 6, 13}, {13, 29, 6, 7}, {11, 47, 10, 17, true}}, true),
        roofing(atlas::kRoofTiles, climate.tiles),
        roofing(atlas::kSlates, climate.slates),
        Painting::of(atlas::kSignboard, signboard),
        Painting::of(atlas::kMasonry, [&](int u, int v) { return stonework(climate, u, v); }),
        Painting::of(atlas::kArches, [&](int u, int v) { return arches(climate, u, v); }),
        Painting::of(atlas::kPlanks,
                     [](int u, int v) {
                         return kTimber.at(u % 4 == 0 ? -0.5_r
                                                      : scatter(u / 4, 0, 84) * 0.3_r + scatter(u, v / 4, 85) * 0.15_r +
                                                            0.3_r);
                     }),
        Painting::of(atlas::kStripes, [](int /*u*/, int v) { return rgb(v * 5 / 32 % 2 == 0 ? 0xF0ECE0 : 0xC83830); }),
        Painting::of(
            atlas::kGlass,
            [](int u, int v) { return mix(rgb(0x788080), rgb(0x186080), fraction(v, 60) + fraction(u, 40) - 0.2_r); }),
        Painting::of(atlas::kFence,
                     [](int u, int v) {
                         const bool wood = u % 12 < 2 || u > 45 || (v > 2 && v % 6 > 2 && v % 6 < 5 && v < 12);
                         return wood ? Texel(rgb(u % 12 < 2 ? 0xD8D0C0 : 0xF0ECE0)) : Texel();
                     }),
    };
}

}  // namespace psx::demo
