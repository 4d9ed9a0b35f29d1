// Grass, sand, rock and snow, and the borders between them. Each is painted by a function of a place on the
// ground, in map units, so that a border can mix the same functions that paint the plain tiles.
#include "tools/demo/art/painters.hpp"
#include "tools/demo/atlas.hpp"

namespace psx::demo {
namespace {

constexpr Tones kSnowTones = {0xA4B4D4, 0xE0E8F6, 0xFCFCFF};

constexpr int kFarthest = 1 << 14;

using Ground = Rgb (*)(const Climate&, const Noise&);

/// The place that a texel shows, in a picture that repeats after `tiles` tiles. A tile's last texel shows the same
/// place as the next tile's first, so the tiles join.
Noise place_of(int u, int v, int tiles = 1) {
    const int period = tiles * atlas::kTileSpan;
    return {u * atlas::kTileSpan / (atlas::kTileSize - 1), v * atlas::kTileSpan / (atlas::kTileSize - 1), period,
            period};
}

/// Noise that differs from each texel to the next.
Real grain(const Noise& at, int seed) { return scatter(at.x % at.period_x, at.y % at.period_y, seed); }

/// Fades large features out toward a picture's edges, so that it joins its neighbors however they are turned.
Real away_from_edges(const Noise& at) {
    return ramp(std::min({at.x, at.y, at.period_x - at.x, at.period_y - at.y}), -40, 140);
}

Rgb grass(const Climate& climate, const Noise& at) {
    const Real patches = (at.at(256, 1) * 0.34_r + at.at(512, 2) * 0.2_r) * away_from_edges(at);
    const Real tufts = at.at(64, 3) * 0.36_r + at.at(128, 4) * 0.24_r;
    const Rgb color = climate.grass.at(patches + tufts + grain(at, 5) * 0.22_r);
    return mix(color, climate.meadow.at(tufts), (at.at(256, 6) - 0.15_r) * away_from_edges(at));
}

Rgb meadow(const Climate& climate, const Noise& at) {
    return climate.meadow.at(at.at(256, 7) * 0.3_r * away_from_edges(at) + at.at(64, 8) * 0.36_r +
                             grain(at, 9) * 0.22_r - 0.1_r);
}

/// Borders use the meadow without flowers, because the land may stretch a border until a flower is a streak.
Rgb flowering_meadow(const Climate& climate, const Noise& at) {
    const Rgb color = meadow(climate, at);
    const bool flower = grain(at, 10) > 0.965_r && at.at(256, 11) > 0.1_r;
    return flower ? mix(color, rgb(0xFFF4D8), 0.6_r) : color;
}

Rgb sand(const Climate& climate, const Noise& at) {
    const int wave = (at.y * 2 + at.x) * 8 + scaled(3600, at.layered(512, 2, 12));
    const Real ripples = sine(wave) * (at.at(512, 13) * 0.16_r + 0.17_r);
    const Real pebble = grain(at, 14) > 0.985_r ? 0.7_r : 0_r;
    return climate.sand.at(ripples + at.at(256, 15) * 0.2_r + grain(at, 16) * 0.15_r - pebble);
}

/// Breaks the plane into irregular slabs, wider than they are high, each around the nearest of some scattered points.
struct Slab {
    /// The slab's own brightness, in -1..1.
    Real tone;
    /// How far the place is below the slab's middle, and from the crack around the slab, in map units.
    int below = 0, from_crack = 0;
};

Slab slab_at(const Noise& at, int width, int height, int seed) {
    const int x = at.x + scaled(width / 5, at.at(128, seed));
    const int y = at.y + scaled(height / 4, at.at(128, seed + 1));
    Slab slab;
    int nearest = kFarthest;
    int second = kFarthest;
    for (int row = floor_div(y, height) - 1; row <= floor_div(y, height) + 1; ++row) {
        for (int column = floor_div(x, width) - 1; column <= floor_div(x, width) + 1; ++column) {
            const auto random = [&](int use) {
                return chance(floor_mod(column, at.period_x / width), floor_mod(row, at.period_y / height), seed + use);
            };
            const int across = (x - column * width - scaled(width, random(2))) * height / width;
            const int below = y - row * height - scaled(height, random(3));
            const int distance = hypotenuse(across, below);
            second = std::min(second, std::max(nearest, distance));
            if (distance < nearest) {
                nearest = distance;
                slab = {random(4) + random(4) - 1_r, below};
            }
        }
    }
    slab.from_crack = (second - nearest) / 2;
    return slab;
}

/// The brightness of weathered rock that is lit from the top of the picture.
Real rock_relief(const Noise& at) {
    const auto crags = [](const Noise& here) { return here.ridged(512, 4, 17); };
    const Real height = crags(at);
    const Slab slab = slab_at(at, 256, 256, 130);
    const Real crack = ramp(slab.from_crack, 20, 0) * saturate(at.at(256, 136) + 0.55_r);
    return (height - crags(at.moved(-6, -16))) * 3_r + (height - 0.55_r) * 0.6_r + slab.tone * 0.2_r -
           fraction(slab.below, 520) - crack * 0.6_r + grain(at, 18) * 0.14_r + 0.1_r;
}

Rgb mossy_rock(const Climate& climate, const Noise& at, Real brightness) {
    const Real relief = rock_relief(at) + brightness;
    const Real moss = at.layered(512, 4, 137) * 2.2_r - 0.9_r;
    return mix(climate.rock.at(relief), climate.grass.at(relief - 0.5_r), std::min(moss, 0.6_r));
}

Rgb rock(const Climate& climate, const Noise& at) { return mossy_rock(climate, at, 0_r); }

Rgb snow(const Climate& /*climate*/, const Noise& at) {
    return kSnowTones.at(at.layered(256, 3, 19) * 0.6_r * away_from_edges(at) + grain(at, 20) * 0.1_r + 0.15_r);
}

Painting plain(const Climate& climate, const Patch& patch, Ground ground) {
    return Painting::of(patch, [&](int u, int v) { return ground(climate, place_of(u, v)); });
}

/// Paints four tiles as the quarters of one picture.
void add_quarters(std::vector<Painting>& paintings, const Climate& climate, const atlas::Quarters& quarters,
                  Ground ground) {
    constexpr int kLastTexel = atlas::kTileSize - 1;
    for (int i = 0; i < 4; ++i) {
        paintings.push_back(Painting::of(quarters[i], [&](int u, int v) {
            return ground(climate, place_of(i % 2 * kLastTexel + u, i / 2 * kLastTexel + v, 2));
        }));
    }
}

/// The two grounds mix within `softness` map units of a ragged line.
Painting border(const Climate& climate, const Patch& patch, Ground outside, Ground inside, int softness) {
    return Painting::of(patch, [&](int u, int v) {
        constexpr int kUnitsPerRow = 2 * atlas::kBorderHalfWidth / atlas::kTileSize;
        const Noise at = {place_of(u, v).x, v * kUnitsPerRow, atlas::kTileSpan, 2 * atlas::kTileSpan};
        const int ragged =
            scaled(atlas::kBorderReach - softness - 30, at.layered(256, 3, 21)) + scaled(25, grain(at, 22));
        const int depth = (2 * v + 1 - patch.height) * kUnitsPerRow / 2 + ragged;
        return mix(outside(climate, at), inside(climate, at), ramp(depth, -softness, softness));
    });
}

Rgb cliff(const Climate& climate, int u, int v) {
    // A cliff is about half as high as the tile is wide, so a row covers half the distance that a column does.
    const Noise at = place_of(u, v);
    const Noise on_face = {at.x, at.y / 2, at.period_x, at.period_y};
    const Slab slab = slab_at(on_face, 256, 128, 140);
    const Real crack = ramp(slab.from_crack, 12, 0) * saturate(on_face.at(256, 23) + 0.45_r);
    const Real beds =
        Noise{at.x, 2 * at.y + scaled(120, at.at(256, 24)), at.period_x, 2 * at.period_y}.layered(256, 3, 25);
    const Real level =
        slab.tone * 0.3_r - fraction(slab.below, 260) - crack * 0.6_r + beds * 0.42_r + grain(at, 26) * 0.14_r + 0.4_r;
    const Rgb face = lit(climate.rock.at(level), lerp(1.08_r, 0.75_r, ramp(v, 20, 63)));
    const int turf = 5 + scaled(5, at.layered(128, 2, 27));
    if (v < turf) {
        return grass(climate, at);
    }
    return v < turf + 3 ? lit(face, 0.6_r) : face;
}

Rgb paving(const Climate& climate, int u, int v) {
    const int column = (u + v / 4 % 2 * 2) / 4;
    const Real joint = v % 4 == 0 || (u + v / 4 % 2 * 2) % 4 == 0 ? 0.35_r : 0_r;
    const Real level = scatter(column, v / 4, 28) * 0.3_r - joint;
    return mix(climate.sand.at(level), climate.rock.at(level + 0.5_r), 0.6_r);
}

Rgb crop(const Climate& climate, const Tones& tones, int u, int v) {
    if (std::min({u, v, 31 - u, 31 - v}) == 0) {
        return climate.grass.at(-0.7_r);
    }
    return tones.at((u % 4 < 2 ? 0.35_r : -0.45_r) + scatter(u, v, 29) * 0.3_r);
}

}  // namespace

std::vector<Painting> paint_grounds(const Climate& climate) {
    std::vector<Painting> paintings = {
        plain(climate, atlas::kMeadow, flowering_meadow),
        plain(climate, atlas::kSnow, snow),
        border(climate, atlas::kGrassToMeadow, grass, meadow, 110),
        border(climate, atlas::kGrassToSand, grass, sand, 35),
        border(climate, atlas::kGrassToRock, grass, rock, 45),
        border(climate, atlas::kSandToRock, sand, rock, 45),
        border(climate, atlas::kRockToSnow, rock, snow, 15),
        Painting::of(atlas::kCliff, [&](int u, int v) { return cliff(climate, u, v); }),
        Painting::of(atlas::kPaving, [&](int u, int v) { return paving(climate, u, v); }),
        Painting::of(atlas::kWheat,
                     [&](int u, int v) {
                         return crop(climate, {0x9C7428, 0xD0A840, 0xF0D470}, u, v);
                     }),
        Painting::of(atlas::kGreens,
                     [&](int u, int v) {
                         return crop(climate, {0x5C4428, 0x587830, 0x68B040}, u, v);
                     }),
        Painting::of(atlas::kFlowerBed,
                     [&](int u, int v) {
                         return crop(climate, {0x305C30, 0x6860B0, 0xB898F0}, u, v);
                     }),
    };
    add_quarters(paintings, climate, atlas::kGrass, grass);
    add_quarters(paintings, climate, atlas::kSand, sand);
    for (int i = 0; i < static_cast<int>(atlas::kRockFaces.size()); ++i) {
        paintings.push_back(Painting::of(atlas::kRockFaces[i], [&](int u, int v) {
            const Noise at = place_of(u + i % 2 * atlas::kTileSize, v + i / 2 * atlas::kTileSize, 2);
            return mossy_rock(climate, at, fraction(2 * i - 3, 11));
        }));
    }
    return paintings;
}

}  // namespace psx::demo
