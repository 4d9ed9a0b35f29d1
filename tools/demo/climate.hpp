// What differs from one continent to the next. Each climate is one texture set.
#pragma once

#include <array>
#include <cstdint>

#include "tools/demo/fixed_math.hpp"

namespace psx::demo {

/// Channels are 0..255, and may stray outside on the way to a picture.
struct Rgb {
    int r = 0, g = 0, b = 0;

    constexpr bool operator==(const Rgb&) const = default;
};

constexpr Rgb rgb(int hex) { return {hex >> 16, hex >> 8 & 0xFF, hex & 0xFF}; }

inline Rgb mix(const Rgb& from, const Rgb& to, Real part) {
    return {lerp(from.r, to.r, part), lerp(from.g, to.g, part), lerp(from.b, to.b, part)};
}
inline Rgb lit(const Rgb& color, Real by) { return {scaled(color.r, by), scaled(color.g, by), scaled(color.b, by)}; }

/// A material's colors in shadow, plain and in the sun.
struct Tones {
    int dark = 0, middle = 0, light = 0;

    /// From -1 to 1.
    Rgb at(Real level) const { return mix(rgb(middle), rgb(level < 0_r ? dark : light), absolute(level)); }
};

enum class ClimateId : std::uint8_t { kTemperate, kArid, kFrozen, kAutumn, kMoor };

struct Climate {
    std::uint8_t texture_set = 0;
    /// Ground types.
    std::uint8_t open_ground = 0, forest_ground = 0;
    Tones grass, meadow, sand, rock, leaves, needles, plaster, tiles, slates;
    int snow_line = 0;
    /// Added to the noise that grows forests, and deserts.
    Real wooded, dry;
    /// The share of lone trees that are conifers.
    Real conifers;
    /// If lamps are lit, the light on the walls around them, as 0xRRGGBB.
    int twilight = 0;
};

/// In the order of ClimateId.
extern const std::array<Climate, 5> kClimates;

inline const Climate& climate_of(ClimateId id) { return kClimates[static_cast<std::size_t>(id)]; }

}  // namespace psx::demo
