// Trees, and forests from above and from the side.
#include <cstdlib>

#include "tools/demo/art/painters.hpp"
#include "tools/demo/atlas.hpp"
#include "world/data/position.hpp"

namespace psx::demo {
namespace {

constexpr Tones kBarkTones = {0x24160C, 0x50341C, 0x84603C};

/// A ball of leaves, in texels.
struct Clump {
    int u, v, radius;
};

/// The brightness of the frontmost clump at a texel, or nothing if no clump covers the texel. The clumps repeat every
/// `period` texels. They are lit from the left, and from the top of the picture if `light_v` is -1 or its bottom if 1.
std::optional<Real> foliage(const std::vector<Clump>& clumps, int u, int v, int period, int light_v) {
    std::optional<Real> level;
    Real front = -1_r;
    const Real leaf = scatter(u % period, v % period, 70);
    for (const Clump& clump : clumps) {
        const int du = world::shorten(u - clump.u, period);
        const int dv = world::shorten(v - clump.v, period);
        if (std::max(std::abs(du), std::abs(dv)) > clump.radius + 1) {
            continue;
        }
        const Real bulge = 1_r - fraction(du * du + dv * dv, clump.radius * clump.radius) + leaf * 0.2_r;
        if (bulge > 0_r && bulge + chance(clump.u, clump.v, 71) * 0.5_r > front) {
            front = bulge + chance(clump.u, clump.v, 71) * 0.5_r;
            level = fraction(3 * dv * light_v - 2 * du, 5 * clump.radius) + bulge * 0.55_r + leaf * 0.28_r +
                    scatter(clump.u, clump.v, 72) * 0.25_r - 0.25_r;
        }
    }
    return level;
}

Texel broadleaf(const Climate& climate, int u, int v) {
    static const std::vector<Clump> clumps = {{32, 12, 11}, {20, 18, 10}, {44, 18, 11}, {12, 30, 10}, {52, 31, 10},
                                              {32, 25, 12}, {22, 37, 11}, {42, 38, 11}, {32, 41, 8}};
    if (const std::optional<Real> level = foliage(clumps, u, v, 128, -1)) {
        return climate.leaves.at(*level + fraction(32 - v, 55) + 0.1_r);
    }
    const int girth = v > 59 ? 4 : 3;
    return v > 40 && std::abs(2 * u - 63) < 2 * girth ? kBarkTones.at(fraction(31 - u, 4) - ramp(v, 56, 46)) : Texel();
}

Texel bush(const Climate& climate, int u, int v) {
    static const std::vector<Clump> clumps = {{11, 22, 10}, {24, 14, 12}, {37, 22, 10}, {24, 25, 9}};
    const std::optional<Real> level = foliage(clumps, u, v, 128, -1);
    return level ? climate.leaves.at(*level + fraction(22 - v, 40)) : Texel();
}

/// The conifer fits in a triangle with its apex at the top, so that it needs only one polygon.
Texel conifer(const Climate& climate, int u, int v) {
    constexpr int kTier = 11, kFoot = 57;
    const int across = 2 * u - 47;
    const int down = (v + scaled(2, scatter(u, 0, 73)) + kTier - 2) % kTier;
    const int reach = scaled(v * 3 / 4, lerp(0.62_r, 1_r, fraction(down, kTier - 1)));
    if (v < kFoot && std::abs(across) <= reach) {
        return climate.needles.at(fraction(down - 5, 9) - fraction(across, 2 * reach + 2) + scatter(u, v, 74) * 0.3_r);
    }
    return v >= kFoot - 3 && std::abs(across) < 5 ? kBarkTones.at(-0.3_r) : Texel();
}

Texel palm(const Climate& climate, int u, int v) {
    constexpr int kCrownU = 32, kCrownV = 20;
    const int du = u - kCrownU;
    // Each frond is an arc that leaves the crown at its own slope, and droops.
    for (const auto& [slope, length] : {std::pair{30, 15}, {15, 26}, {6, 30}, {-3, 22}}) {
        const int rib = kCrownV - std::abs(du) * slope / 14 + du * du * (slope + 14) / 620;
        const int depth = 2 + scaled(4 + slope / 8, sine(std::abs(du) * kHalfTurn / length)) - u % 2 * 2;
        if (std::abs(du) < length && v >= rib && v < rib + depth) {
            return climate.leaves.at(0.75_r - fraction(v - rib, 5) - fraction(du, 90) + fraction(slope - 10, 60));
        }
    }
    const int lean = scaled(4, sine((v - kCrownV) * kHalfTurn / 44));
    if (v >= kCrownV && std::abs(2 * (du - lean) + 1) < 4 + v / 50 * 2) {
        return kBarkTones.at((du < lean ? 0.9_r : 0.2_r) - (v % 3 == 0 ? 0.4_r : 0_r));
    }
    return {};
}

Rgb canopy(const Climate& climate, int u, int v) {
    static const std::vector<Clump> crowns = [] {
        std::vector<Clump> all;
        all.reserve(25);
        for (int i = 0; i < 25; ++i) {
            all.push_back({(i % 5 * 63 / 5 + i / 5 * 25 + scaled(7, chance(i, 0, 75))) % 63,
                           i / 5 * 63 / 5 + scaled(7, chance(i, 0, 76)), lerp(8, 11, chance(i, 0, 77))});
        }
        return all;
    }();
    return climate.leaves.at(foliage(crowns, u, v, 63, 1).value_or(-1_r));
}

Texel forest_edge(const Climate& climate, int u, int v) {
    static const std::vector<Clump> clumps = {{4, 8, 8},   {17, 7, 7},  {29, 9, 8},  {41, 7, 7},  {53, 9, 8},
                                              {10, 17, 7}, {23, 18, 7}, {35, 17, 7}, {47, 18, 7}, {60, 17, 7}};
    if (const std::optional<Real> level = foliage(clumps, u, v, 63, -1)) {
        return climate.leaves.at(*level + fraction(13 - v, 32));
    }
    // The wall below the treetops must be opaque, in the half-size far page too.
    if (v < atlas::kForestWall.v - atlas::kForestEdge.v - 2) {
        return {};
    }
    return v > 18 && (u + 3) % 25 % 13 < 2 ? kBarkTones.at(fraction(v - 30, 10)) : lit(climate.leaves.at(-1_r), 0.8_r);
}

Rgb bark(const Climate& /*climate*/, int u, int v) {
    return kBarkTones.at(Noise{u * 16, v * 3, 512, 512}.layered(64, 2, 78) + scatter(u, v, 79) * 0.15_r + 0.35_r);
}

Rgb toadstool_cap(const Climate& /*climate*/, int u, int v) {
    static const std::vector<Clump> spots = {{7, 9, 4}, {23, 6, 3}, {17, 20, 5}, {4, 25, 3}, {28, 24, 3}};
    const bool spot = foliage(spots, u, v, 128, -1).has_value();
    return spot ? rgb(0xF8F0DC) : Tones{0x901C28, 0xD83838, 0xF87850}.at(fraction(14 - v, 30));
}

Rgb toadstool_stalk(const Climate& /*climate*/, int u, int v) {
    return Tones{0x786448, 0xBCAC8C, 0xDCD4BC}.at(scatter(u / 2, 0, 69) * 0.3_r + fraction(v - 14, 24));
}

}  // namespace

std::vector<Painting> paint_plants(const Climate& climate) {
    const auto with = [&](const Patch& patch, auto paint) {
        return Painting::of(patch, [&](int u, int v) { return paint(climate, u, v); });
    };
    return {with(atlas::kBroadleaf, broadleaf),
            with(atlas::kBush, bush),
            with(atlas::kConifer, conifer),
            with(atlas::kPalm, palm),
            with(atlas::kCanopy, canopy),
            with(atlas::kForestEdge, forest_edge),
            with(atlas::kBark, bark),
            with(atlas::kToadstoolCap, toadstool_cap),
            with(atlas::kToadstoolStalk, toadstool_stalk)};
}

}  // namespace psx::demo
