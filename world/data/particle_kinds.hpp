// The kinds of particle. The numbers 0 to 21 are the game's [klavierworks], and the tire marks are our addition. The
// game's values are not published, so those below are [ours]. A USA disc replaces them.
#pragma once

#include <array>
#include <cstdint>

#include "world/data/scenery.hpp"
#include "world/data/sprite_layout.hpp"

namespace psx::world {

namespace particle {
inline constexpr std::uint8_t kBoatWake = 0, kSplash = 2, kDust = 3, kFirstLeaf = 4, kGardenWake = 10, kExhaust = 12,
                              kNozzleGlow = 13, kSand = 14, kSpray = 15, kFootprint = 16, kClawMark = 17,
                              kSandCloud = 19, kSnowCloud = 20, kBarrierFlash = 21, kTireMarks = 22;
/// How many kinds the game has.
inline constexpr std::size_t kGameKinds = 22;
}  // namespace particle

using ParticleKinds = std::array<ParticleKind, particle::kGameKinds + 1>;

inline constexpr ParticleKinds kBuiltInKinds = [] {
    using Blend = ParticleBlend;
    struct Look {
        TexCoord corner;
        std::uint8_t side = sprite::kLarge, pictures = 1;
        std::int16_t palette = sprite::kVaporPalette;
    };
    struct Motion {
        gte::ShortVector launch;
        std::int16_t fall = 0;
    };
    const auto kind = [](Look look, ParticleShape shape, Blend blend, std::array<std::uint8_t, 3> color,
                         std::int16_t size, std::uint16_t growth, std::uint8_t lifetime, Motion motion = {}) {
        return ParticleKind{.x = static_cast<std::int16_t>(look.corner.u / 4),
                            .y = look.corner.v,
                            .palette_y = look.palette,
                            .width = look.side,
                            .height = look.side,
                            .textured = look.side != 0,
                            .color = color,
                            .picture_count = look.pictures,
                            .growth = growth,
                            .lifetime = lifetime,
                            .frames_per_picture = static_cast<std::uint8_t>((lifetime + 3) / 4),
                            .shape = shape,
                            .blend = static_cast<std::uint8_t>(blend),
                            .size = size,
                            .launch = motion.launch,
                            .acceleration = {0, motion.fall, 0}};
    };
    constexpr Look kTile = {{}, 0}, kPuff = {sprite::kPuff, sprite::kLarge, 4}, kFoam = {sprite::kFoam},
                   kRing = {sprite::kRing}, kGlow = {sprite::kGlow};
    const auto leaf = [&kind](std::array<std::uint8_t, 3> color) {
        return kind({sprite::kLeaf, sprite::kSmall, 4, sprite::kOpaquePalette}, ParticleShape::kWorldSquare,
                    Blend::kAverage, color, 44, 4096, 14, {{12, -20, 0}, 2});
    };
    const auto mark = [&kind](TexCoord corner, std::int16_t size, std::uint8_t lifetime) {
        return kind({corner, sprite::kSmall}, ParticleShape::kFlat, Blend::kSubtract, {56, 50, 36}, size, 4096,
                    lifetime);
    };
    constexpr ParticleShape kRound = ParticleShape::kWorldSquare, kFlat = ParticleShape::kFlat,
                            kUpright = ParticleShape::kUpright;
    // clang-format off
    return ParticleKinds{
        //   look   shape      blend        color           size growth life launch, fall
        kind(kFoam, kFlat,     Blend::kAdd, {72, 72, 64},    260, 4220,  26,  {{-10, 0, 0}}),
        kind(kPuff, kRound,    Blend::kAdd, {48, 48, 48},    120, 4300,  20,  {{0, -10, 0}}),       // smoke
        kind(kTile, kRound,    Blend::kAdd, {224, 240, 255}, 14,  4000,  9,   {{11, -24, 0}, 5}),
        kind(kPuff, kRound,    Blend::kAdd, {20, 14, 16},    110, 4400,  12,  {{-14, -6, 0}}),
        leaf({60, 104, 36}), leaf({84, 112, 100}), leaf({124, 84, 36}),
        leaf({100, 104, 40}), leaf({76, 124, 44}), leaf({116, 124, 128}),
        kind(kFoam, kFlat,     Blend::kAdd, {32, 32, 28},    760, 4170,  24,  {{22, 0, 0}}),
        kind(kRing, kFlat,     Blend::kAdd, {80, 80, 80},    100, 4500,  14),                      // a ripple
        kind(kGlow, kRound,    Blend::kAdd, {128, 84, 40},   250, 3700,  7),
        kind(kGlow, kRound,    Blend::kAdd, {110, 130, 170}, 200, 4096,  2),
        kind(kPuff, kRound,    Blend::kAdd, {22, 22, 30},    130, 4400,  14,  {{-16, -8, 0}}),
        kind(kPuff, kRound,    Blend::kAdd, {104, 104, 104}, 300, 4420,  13,  {{0, -64, 56}, 8}),
        mark(sprite::kFootprint, 76, 120), mark(sprite::kClawMark, 84, 120), mark(sprite::kClawMark, 48, 120),
        kind(kPuff, kRound,    Blend::kAdd, {22, 22, 30},    380, 4350,  16,  {{0, -16, 48}}),
        kind(kPuff, kRound,    Blend::kAdd, {72, 72, 76},    380, 4350,  16,  {{0, -16, 48}}),
        kind(kRing, kUpright,  Blend::kAdd, {64, 128, 160},  160, 4700,  12),
        mark(sprite::kTireMarks, 176, 96)};
    // clang-format on
}();

}  // namespace psx::world
