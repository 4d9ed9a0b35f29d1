// The small pictures of section 37: shadows, particles and the barrier. The demo shows only the shadow, because its
// particles use the engine's own sprites. The others are here so that the section is whole for the game's tools.
#include <cstdlib>

#include "tools/demo/art/bitmap.hpp"
#include "tools/demo/art/pictures.hpp"

namespace psx::demo {
namespace {

constexpr int kSpriteSize = 32;

/// How strong a sprite is at a point, from 0 to 1. `x` and `y` run from -1 to 1 across the sprite.
using Strength = Real (*)(Real x, Real y);

Real from_center(Real x, Real y) { return root(x * x + y * y); }

Real soft_disc(Real x, Real y) { return (1_r - from_center(x, y)) * 3_r; }
Real soft_square(Real x, Real y) { return (1_r - std::max(absolute(x), absolute(y))) * 3_r; }
Real glow(Real x, Real y) { return 1_r - from_center(x, y); }
Real ring(Real x, Real y) { return 1_r - absolute(from_center(x, y) - 0.75_r) * 5_r; }
Real sparkle(Real x, Real y) { return 1_r - root(absolute(x * y)) * 3_r - from_center(x, y); }
Real leaf(Real x, Real y) { return (0.45_r - x * x * 0.5_r - absolute(y)) * 6_r; }
Real streak(Real x, Real y) { return glow(x * 4_r, y); }

struct Sprite {
    std::size_t picture;
    Strength strength;
    /// At full strength, as 0xRRGGBB. A shadow's color is subtracted from the ground's.
    int color;
};

constexpr int kShadowColor = 0x404030;
constexpr std::size_t kSpare = world_picture::kFirstSpareEffect;
constexpr std::array<Sprite, 11> kSprites = {{{world_picture::kShadow, soft_disc, kShadowColor},
                                              {world_picture::kRoundShadow, glow, kShadowColor},
                                              {world_picture::kSquareShadow, soft_square, kShadowColor},
                                              {world_picture::kPuff, glow, 0xC0B8A8},
                                              {world_picture::kLeaf, leaf, 0x60A040},
                                              {kSpare, ring, 0xE0F0F8},
                                              {kSpare + 1, sparkle, 0xFFF8D0},
                                              {kSpare + 2, streak, 0xB0D0F0},
                                              {kSpare + 3, glow, 0xF8A040},
                                              {kSpare + 4, leaf, 0xF0A8C0},
                                              {kSpare + 5, soft_disc, 0xF0F8FF}}};

Bitmap sprite_bitmap(const Sprite& sprite) {
    const auto across = [](int texel) { return fraction(2 * texel + 1 - kSpriteSize, kSpriteSize - 2); };
    return Bitmap::painted(kSpriteSize, kSpriteSize, [&](int u, int v) -> Texel {
        const Real strength = saturate(sprite.strength(across(u), across(v)));
        return strength > 0.06_r ? lit(rgb(sprite.color), strength) : Texel();
    });
}

/// Four frames side by side, in which bands of light rise.
Rgb barrier_color(int u, int v) {
    const int frame = u / kSpriteSize;
    return lit(rgb(0x60B8F0), 0.55_r + sine(v * kFullTurn / 16 + frame * kQuarterTurn) * 0.4_r);
}

}  // namespace

void paint_effects(WorldPictures& pictures) {
    constexpr VramPlace kFirstSprite = {768, 256}, kFirstPalette = {832, 225};
    constexpr int kSpritesAcross = 8, kHalfwordsAcrossSprite = kSpriteSize / 4;
    // The game animates the barrier by copying its frames from this place.
    constexpr VramPlace kBarrierFrames = {832, 160};
    int index = 0;
    const auto next_palette = [&] { return VramPlace{kFirstPalette.x + 16 * index++, kFirstPalette.y}; };
    for (const Sprite& sprite : kSprites) {
        const VramPlace image = {kFirstSprite.x + index % kSpritesAcross * kHalfwordsAcrossSprite,
                                 kFirstSprite.y + index / kSpritesAcross * kSpriteSize};
        pictures[sprite.picture] = place_picture(reduce(sprite_bitmap(sprite), 16, true), image, next_palette());
    }
    pictures[world_picture::kBarrier] = place_picture(
        reduce(Bitmap::painted(4 * kSpriteSize, kSpriteSize, barrier_color), 16, true), kBarrierFrames, next_palette());
}

}  // namespace psx::demo
