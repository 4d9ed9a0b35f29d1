// The sky: a gradient, stars and clouds that hang from the horizon's row of the screen.
#pragma once

#include <cstdint>
#include <optional>

#include <psxworld/gte/gte.hpp>
#include "world/data/random_table.hpp"
#include "world/draw/atlas.hpp"
#include "world/draw/atmosphere.hpp"
#include "world/draw/scene.hpp"

namespace psx::world {

/// The row of the screen that the sky hangs from, which may be far off the screen. `player` is where the player stood
/// before the frame's move. It changes the GTE's matrix. [decomp: func_800A8270]
std::int32_t horizon_row(gte::Gte& gte, const Camera& camera, const Position& player);

struct Star {
    /// From the top left of the star's column of the sky.
    packets::Point offset;
    packets::Color color;
};

/// One of the 32 stars that every column of the sky repeats. The darker `sky_top` is, the brighter the stars are.
/// [decomp: func_800A8400, func_800A8524]
Star star(std::int32_t index, packets::Color sky_top, std::uint32_t clock, const RandomTable& table);

struct SkyView {
    Angle camera_yaw;
    std::int32_t horizon_row = 0;
    /// Vertical blanks, which make the stars twinkle.
    std::uint32_t clock = 0;
};

/// Links the whole sky in the farthest slot. [decomp: func_800A8400]
void draw_sky(Layer& layer, const SkyView& view, const Atmosphere& atmosphere,
              const std::optional<PicturePlace>& clouds, const RandomTable& table);

}  // namespace psx::world
