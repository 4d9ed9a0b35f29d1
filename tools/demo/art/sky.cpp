// The clouds, the sun and the moon.
#include <cstdlib>

#include "tools/demo/art/bitmap.hpp"
#include "tools/demo/art/pictures.hpp"

namespace psx::demo {
namespace {

/// Positive inside a cloud. The clouds are banks with flat bases and heaped tops, smaller toward the horizon.
Real cloudiness(int u, int v) {
    struct Bank {
        int u, base, half_width, height;
    };
    constexpr std::array<Bank, 8> kBanks = {{{40, 24, 46, 19},
                                             {168, 16, 34, 11},
                                             {205, 38, 44, 17},
                                             {104, 44, 34, 13},
                                             {18, 52, 36, 11},
                                             {150, 55, 30, 9},
                                             {228, 58, 24, 6},
                                             {78, 59, 26, 6}}};
    Real most = -1_r;
    for (const Bank& bank : kBanks) {
        const Real across = fraction(world::shorten(u - bank.u, 256), bank.half_width);
        const Real up = fraction(bank.base - v, v > bank.base ? 3 : bank.height);
        most = std::max(most, 1_r - across * across - up * up);
    }
    return most + Noise{u * 16, v * 28, 4096, 4096}.layered(256, 3, 120) * 0.5_r - 0.15_r;
}

Texel cloud_color(int u, int v) {
    const Real density = cloudiness(u, v);
    if (density <= 0_r || v > 61) {
        return {};
    }
    const Rgb body = mix(rgb(0xFFFFFF), rgb(0xB0BCD8), (cloudiness(u, v - 3) - density) * 1.2_r + 0.25_r);
    return mix(rgb(0xB8D0F0), body, density * 4_r);
}

/// The distance from the middle of the sun or moon, in 16ths of a texel. The game draws them a little wider than high,
/// so they are painted a little narrower.
int from_middle(int u, int v) { return hypotenuse(scaled(16 * u - 760, 1.12_r), 16 * v - 760); }

Rgb halo(const Rgb& color, int distance, int inner) {
    const Real near = ramp(distance, 750, inner);
    return lit(color, near * near);
}

Texel sun_color(int u, int v) {
    constexpr int kDisc = 250;
    const int distance = from_middle(u, v) + scaled(10, scatter(u, v, 121));
    if (distance > 700) {
        return {};
    }
    return mix(rgb(0xFFF4D0), halo(rgb(0xD88038), distance, kDisc), ramp(distance, kDisc - 30, kDisc + 15));
}

Texel moon_color(int u, int v) {
    constexpr int kDisc = 230;
    const int distance = from_middle(u, v);
    if (distance > 620) {
        return {};
    }
    const Real seas = Noise{u * 16, v * 16, 2048, 2048}.layered(256, 3, 122) * 1.6_r + fraction(u - 48, 30);
    return mix(mix(rgb(0xD8D8B8), rgb(0x808890), seas), halo(rgb(0x283858), distance, kDisc),
               ramp(distance, kDisc - 12, kDisc + 12));
}

}  // namespace

void paint_sky(WorldPictures& pictures) {
    // The engine draws the moon and the clouds from fixed places in VRAM, which are the game's.
    const auto blended = [](int width, int height, auto color) {
        return reduce(Bitmap::painted(width, height, color), 16, true);
    };
    pictures[world_picture::kSun] = place_picture(blended(96, 96, sun_color), {856, 0}, {864, 224});
    pictures[world_picture::kMoon] = place_picture(blended(96, 96, moon_color), {832, 64}, {848, 224});
    pictures[world_picture::kClouds] = place_picture(blended(256, 64, cloud_color), {896, 64}, {832, 224});
}

}  // namespace psx::demo
