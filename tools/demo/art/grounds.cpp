// Grass, sand, rock and snow, and the borders between them. Each is a function of a place, in map units.
#include "tools/demo/art/painters.hpp"
#include "tools/demo/atlas.hpp"

namespace psx::demo {
namespace {

constexpr Tones kSnowTones = {0xA4B4D4, 0xE0E8F6, 0xFCFCFF};

using Ground = Rgb (*)(const Climate&, const Noise&);

/// A patch's last texel is its first again.
Noise place_of(const Patch& patch, int u, int v) {
    const int period = patch.width * atlas::kUnitsPerTexel;
    return {u * period / (patch.width - 1), v * period / (patch.width - 1), period,
            patch.width == patch.height ? period : 2048};
}

Real grain(const Noise& at, int seed) { return scatter(at.x % at.period_x, at.y % at.period_y, seed); }

/// Larger features fade toward a square's edges, so that it fits its neighbors whichever way they lie.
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

/// Not for a border, which the land may stretch until a flower is a streak.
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

Rgb rock(const Climate& climate, const Noise& at) {
    const auto crags = [](const Noise& here) { return here.ridged(512, 4, 17); };
    const Real height = crags(at);
    // Faces toward the sun, in the south-west, are the lighter.
    const Real relief = (height - crags(at.moved(-14, 14))) * 6.5_r;
    const Rgb color = climate.rock.at(relief + (height - 0.55_r) * 1.1_r + grain(at, 18) * 0.12_r);
    return mix(color, climate.grass.at(relief - 0.5_r), (0.42_r - height) * 3_r);
}

Rgb snow(const Climate& /*climate*/, const Noise& at) {
    return kSnowTones.at(at.layered(256, 3, 19) * 0.6_r * away_from_edges(at) + grain(at, 20) * 0.1_r + 0.15_r);
}

Painting plain(const Climate& climate, const Patch& patch, Ground ground) {
    return Painting::of(patch, [&](int u, int v) { return ground(climate, place_of(patch, u, v)); });
}

/// The two mix over `softness` units, about a ragged line.
Painting border(const Climate& climate, const Patch& patch, Ground outside, Ground inside, int softness) {
    return Painting::of(patch, [&](int u, int v) {
        const Noise at = place_of(patch, u, v);
        const int ragged =
            scaled(atlas::kBorderReach - softness - 30, at.layered(256, 3, 21)) + scaled(25, grain(at, 22));
        const int depth = (2 * v + 1 - patch.height) * atlas::kUnitsPerTexel / 2 + ragged;
        return mix(outside(climate, at), inside(climate, at), ramp(depth, -softness, softness));
    });
}

Rgb cliff(const Climate& climate, int u, int v) {
    const Noise at = place_of(atlas::kCliff, u, v);
    const auto columns = [&](int shift) { return Noise{at.x + shift, at.y / 5, at.period_x, 1024}.ridged(256, 3, 23); };
    const Real beds = Noise{at.x / 2, at.y + scaled(50, at.at(256, 24)), 512, 2048}.at(128, 25);
    const Real level = (columns(0) - columns(-16)) * 2.6_r + beds * 0.45_r + grain(at, 26) * 0.12_r + 0.15_r;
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
    return {
        plain(climate, atlas::kGrass, grass),
        plain(climate, atlas::kMeadow, flowering_meadow),
        plain(climate, atlas::kSand, sand),
        plain(climate, atlas::kRock, rock),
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
    };
}

}  // namespace psx::demo
