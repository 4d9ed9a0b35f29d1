// The pictures of the built-in particles and of the shadow. They are worked out as they are uploaded.
#pragma once

#include <cstdint>

#include "world/draw/sheet.hpp"

namespace psx::world {

/// Their corners in the sheet.
namespace sprite {
inline constexpr std::int32_t kLarge = 32, kSmall = 16;
/// The first of four.
inline constexpr gpu::packets::Uv kPuff = {0, 0}, kLeaf = {0, 64};
inline constexpr gpu::packets::Uv kRing = {0, 32}, kFoam = {32, 32}, kGlow = {64, 32}, kShadow = {96, 32};
inline constexpr gpu::packets::Uv kFootprint = {64, 64}, kClawMark = {80, 64}, kTireMarks = {96, 64},
                                  kSolid = {112, 64};

/// Both run from clear to white. The first is semi-transparent.
inline constexpr std::int16_t kVapourPalette = 0, kOpaquePalette = 1;
}  // namespace sprite

Sheet sprite_sheet();

}  // namespace psx::world
