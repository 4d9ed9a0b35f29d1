// What differs from one continent to the next. Each climate is one texture set: a pair of pages in texl.obj.
#pragma once

#include <array>
#include <cstdint>

#include "tools/demo/fixed_math.hpp"

namespace psx::demo {

/// Channels are 0..255. They may leave that range during a calculation, and are clamped when a picture is reduced.
struct Rgb {
    int r = 0, g = 0, b = 0;

    constexpr bool operator==(const Rgb&) const = default;
};

constexpr Rgb rgb(int hex) { return {hex >> 16, hex >> 8 & 0xFF, hex & 0xFF}; }

inline Rgb mix(const Rgb& from, const Rgb& to, Real part) {
    return {lerp(from.r, to.r, part), lerp(from.g, to.g, part), lerp(from.b, to.b, part)};
}
inline Rgb lit(const Rgb& color, Real by) { return {scaled(color.r, by), scaled(color.g, by), scaled(color.b, by)}; }

/// A material's colors in shadow, in plain light and in the sun, each as 0xRRGGBB.
struct Tones {
    int dark = 0, middle = 0, light = 0;

    /// `level` runs from -1, which gives the dark color, to 1, which gives the light color.
    Rgb at(Real level) const { return mix(rgb(middle), rgb(level < 0_r ? dark : light), absolute(level)); }
};

enum class ClimateId : std::uint8_t { kTemperate, kArid, kFrozen, kAutumn, kMoor, kBlossom };

struct Climate {
    std::uint8_t texture_set = 0;
    /// The game's ground types for open land and for forest, which choose the encounters and the particles.
    std::uint8_t open_ground = 0, forest_ground = 0;
    Tones grass, meadow, sand, rock, leaves, needles, plaster, tiles, slates;
    /// The height above which mountains are white.
    int snow_line = 0;
    /// Added to the noise that decides where forests grow, and to the noise for deserts. More gives more of them.
    Real wooded, dry;
    /// The share of lone trees that are conifers.
    Real conifers;
    /// Where the houses have their lamps lit, the color of the evening light on their walls, as 0xRRGGBB. Otherwise 0.
    int twilight = 0;
};

/// In the order of ClimateId.
extern const std::array<Climate, 6> kClimates;

inline const Climate& climate_of(ClimateId id) { return kClimates[static_cast<std::size_t>(id)]; }

}  // namespace psx::demo
