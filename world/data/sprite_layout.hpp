// Where each picture lies on the engine's own sprite sheet. The built-in particle kinds name these pictures, and
// world/draw/sprites.cpp paints them. [ours]
#pragma once

#include <cstdint>

#include "world/data/wmx.hpp"

namespace psx::world::sprite {

/// The side of a picture, in texels.
inline constexpr std::int32_t kLarge = 32, kSmall = 16;

/// Top left corners. A puff and a leaf have four pictures each, side by side.
inline constexpr TexCoord kPuff = {0, 0}, kLeaf = {0, 64};
inline constexpr TexCoord kRing = {0, 32}, kFoam = {32, 32}, kGlow = {64, 32}, kShadow = {96, 32};
inline constexpr TexCoord kFootprint = {64, 64}, kClawMark = {80, 64}, kTireMarks = {96, 64}, kSolid = {112, 64};

/// Both palettes run from transparent to white. The vapor palette's colors are semi-transparent.
inline constexpr std::int16_t kVaporPalette = 0, kOpaquePalette = 1;

}  // namespace psx::world::sprite
