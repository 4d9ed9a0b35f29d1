// The sea glitters by cycling palettes, and the surf rolls in by changing pictures.
#include <cstdlib>

#include "tools/demo/art/bitmap.hpp"
#include "tools/demo/art/pictures.hpp"
#include "tools/demo/atlas.hpp"

namespace psx::demo {
namespace {

constexpr Rgb kDeepWater = rgb(0x1C4C94), kLagoon = rgb(0x38A4B4), kWetSand = rgb(0xB8A474), kFoam = rgb(0xF0FAFA);
constexpr int kTile = 64;
/// A texel's palette index is its level of brightness or depth times kPhases, plus its phase in the glitter's cycle.
constexpr int kPhases = 8, kLevels = 32;
constexpr int kSurfFrames = 12;
constexpr VramPlace kWaterSheet = {768, 384};
/// Which picture of section 37 is each tile of the sheet, row by row. [wiki]
constexpr std::array<std::array<std::size_t, 4>, 2> kSheetPictures = {{{23, 16, 21, 22}, {17, 18, 19, 20}}};
/// The tiles that no triangle of the demo uses. The game has a waterfall and a second kind of surf among them.
constexpr Patch kCalmSea = {0, 0, kTile, kTile}, kSecondSurf = {192, 0, kTile, kTile},
                kWaterfall = {128, 64, kTile, kTile}, kLake = {192, 64, kTile, kTile};

Noise water_at(int u, int v) { return {u * 1024 / (kTile - 1), v * 1024 / (kTile - 1), 1024, 1024}; }

std::uint8_t glitter_index(Real level, const Noise& at, int seed) {
    const int phase = floor_mod(scaled(kPhases, at.at(128, seed) * 1.1_r + at.at(64, seed + 1) * 0.3_r), kPhases);
    return static_cast<std::uint8_t>(scaled(kLevels - 1, saturate(level)) * kPhases + phase);
}

/// One frame of a glittering palette. `color(level)` gives the still water, and a swell brightens each phase in turn.
template <class Color>
std::vector<std::uint16_t> glitter_palette(Color color, int frame) {
    std::vector<std::uint16_t> palette;
    for (int index = 0; index < kLevels * kPhases; ++index) {
        const Real swell = sine((index % kPhases - frame) * kFullTurn / kPhases);
        const Rgb still = color(fraction(index / kPhases, kLevels - 1));
        palette.push_back(color_word(swell > 0_r ? mix(still, rgb(0x98D0F0), swell * swell * 0.13_r)
                                                 : lit(still, 1_r + swell * 0.05_r)));
    }
    return palette;
}

Rgb deep_color(Real level) {
    return level < 0.5_r ? lit(kDeepWater, 0.8_r + level * 0.4_r)
                         : mix(kDeepWater, rgb(0x78B0E0), (level - 0.5_r) * (level - 0.5_r) * 3.2_r);
}

Rgb shallows_color(Real level) { return mix(kLagoon, kDeepWater, level); }

Rgb surf_color(int u, int v, int frame) {
    const Noise at = water_at(u, v);
    const Real wobble = Noise{at.x, 0, 1024, 1024}.layered(512, 2, 90);
    const int turn = frame * kFullTurn / kSurfFrames + scaled(700, wobble);
    // `out` is the distance from the land, in 16ths of a texel.
    const int out = 16 * v + scaled(34, at.at(128, 91));
    const int waterline = 150 + scaled(85, sine(turn));
    if (out < waterline) {
        return mix(rgb(0xD0B882), kWetSand, ramp(out, 0, 70));
    }
    Rgb color = mix(mix(rgb(0xA4CCB0), rgb(0x58C4C0), ramp(out, 120, 480)), kLagoon, ramp(out, 480, 1000));
    color = lit(color, 1_r + at.at(64, 92) * 0.06_r);
    const Real lace = at.moved(0, frame * 1024 / kSurfFrames).at(64, 93) * 0.45_r;
    // A breaker runs in from the far side, and meets the waterline as that starts to climb.
    const int breaker = 900 - floor_mod(turn - kQuarterTurn, kFullTurn) * 680 / kFullTurn;
    const Real crest = out < breaker ? ramp(out, breaker - 35, breaker) : ramp(out, breaker + 150, breaker + 20);
    const Real foam = std::max(ramp(out, waterline + 130, waterline + 25), crest * ramp(breaker, 900, 520));
    return mix(color, kFoam, foam * (1_r + lace + lace));
}

class WaterPainter {
public:
    WaterPainter(WorldPictures& pictures, writers::Wmset& wmset) : pictures_(pictures), wmset_(wmset) {}

    void paint() {
        for (int variant = 0; variant < 2; ++variant) {
            add_glittering(atlas::kDeeps[variant], deep_color, [&](int u, int v) {
                const Noise at = water_at(u, v);
                const Real waves = at.at(128, 94 + variant) * 0.3_r + at.at(64, 96 + variant) * 0.3_r;
                return glitter_index(0.48_r + waves, at, 98 + 2 * variant);
            });
        }
        add_glittering(atlas::kShallows, shallows_color, [](int u, int v) {
            const Noise at = water_at(u, v);
            const Real mottle = at.layered(256, 3, 102) * 0.22_r * sine(v * kHalfTurn / (kTile - 1));
            return glitter_index(ramp(v, 0, kTile - 6) + mottle, at, 103);
        });
        wmset_[world::Section::kPaletteAnimations] = writers::list_section(animations_);
        add_surf();
        add_still(kCalmSea, [](int u, int v) { return deep_color(0.48_r + water_at(u, v).at(128, 104) * 0.3_r); });
        add_still(kLake, [](int u, int v) { return shallows_color(0.4_r + water_at(u, v).at(256, 105) * 0.2_r); });
        add_still(kSecondSurf, [](int u, int v) { return surf_color(u, v, kSurfFrames / 2); });
        add_still(kWaterfall,
                  [](int u, int v) { return mix(kLagoon, kFoam, 0.5_r + water_at(u, v / 8).at(64, 106) * 0.7_r); });

        constexpr VramPlace kFarSea = {832, 320}, kFarSeaPalette = {208, 248};
        pictures_[world_picture::kFarSea] = place_picture(reduce(sheet_.halved(), 16), kFarSea, kFarSeaPalette);
    }

private:
    static VramPlace place_of(const Patch& tile) { return {kWaterSheet.x + tile.u / 2, kWaterSheet.y + tile.v}; }
    static std::size_t picture_of(const Patch& tile) { return kSheetPictures[tile.v / kTile][tile.u / kTile]; }
    static std::uint16_t palette_row(const Patch& tile) {
        constexpr std::size_t kFirstRow = 240;
        return static_cast<std::uint16_t>(kFirstRow + picture_of(tile) - world_picture::kFirstWater);
    }

    void add(const Patch& tile, const IndexedBitmap& texels) {
        pictures_[picture_of(tile)] =
            place_picture(texels, place_of(tile), {0, palette_row(tile)}, world::TimDepth::k8Bit);
        sheet_.paste(texels.expanded(), tile.u, tile.v);
    }

    template <class Paint>
    void add_still(const Patch& tile, Paint paint) {
        add(tile, reduce(Bitmap::painted(kTile, kTile, paint), 256));
    }

    template <class Color, class Index>
    void add_glittering(const Patch& tile, Color color, Index index) {
        IndexedBitmap texels = {kTile, {}, glitter_palette(color, 0)};
        for (int i = 0; i < kTile * kTile; ++i) {
            texels.indices.push_back(index(i % kTile, i / kTile));
        }
        add(tile, texels);
        std::vector<writers::VramBlock> frames;
        frames.reserve(kPhases);
        for (int frame = 0; frame < kPhases; ++frame) {
            frames.push_back({0, 0, 256, 1, glitter_palette(color, frame)});
        }
        constexpr VramPlace kPaletteStore = {768, 192};
        const world::TextureAnimation timing = {
            .ticks_per_frame = 12,
            .y = palette_row(tile),
            .store_x = kPaletteStore.x,
            .store_y = static_cast<std::uint16_t>(kPaletteStore.y + kPhases * animations_.size())};
        animations_.push_back(writers::write_texture_animation(timing, world::AnimationKind::kPalette, frames));
    }

    void add_surf() {
        // The frames share a palette, so they are reduced as one tall picture.
        const IndexedBitmap strip =
            reduce(Bitmap::painted(kTile, kTile * kSurfFrames,
                                   [](int u, int v) { return surf_color(u, v % kTile, v / kTile); }),
                   256);
        const VramPlace place = place_of(atlas::kSurf);
        std::vector<writers::VramBlock> frames;
        frames.reserve(kSurfFrames);
        for (int frame = 0; frame < kSurfFrames; ++frame) {
            frames.push_back(
                writers::pack_indices(std::span(strip.indices).subspan(frame * kTile * kTile, kTile * kTile), kTile,
                                      world::TimDepth::k8Bit, place.x, place.y));
        }
        IndexedBitmap first = strip;
        first.indices.resize(kTile * kTile);
        add(atlas::kSurf, first);
        const world::TextureAnimation timing = {.ticks_per_frame = 16, .x = frames[0].x, .y = frames[0].y};
        wmset_[world::Section::kPixelAnimations] =
            writers::list_section({writers::write_texture_animation(timing, world::AnimationKind::kPixels, frames)});
    }

    WorldPictures& pictures_;
    writers::Wmset& wmset_;
    std::vector<writers::Bytes> animations_;
    /// All the tiles together, from which the far sea is made.
    Bitmap sheet_ = Bitmap::blank(4 * kTile, 2 * kTile);
};

}  // namespace

void paint_water(WorldPictures& pictures, writers::Wmset& wmset) { WaterPainter(pictures, wmset).paint(); }

}  // namespace psx::demo
