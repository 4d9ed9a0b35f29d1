#pragma once

#include <cstdint>

namespace psx::world {

/// What the terrain's colors show.
enum class TerrainView : std::uint8_t { kTextures, kWalkMasks, kGroundTypes, kTriggers };

/// The debug views. The defaults give the game's picture.
struct DrawOptions {
    TerrainView terrain = TerrainView::kTextures;
    bool object_table = false;
    /// All of VRAM, reduced to the screen, in place of the world.
    bool vram = false;
    /// Which page of the object table is shown, from 0. Past the last page it starts again.
    std::uint8_t object_page = 0;

    constexpr bool operator==(const DrawOptions&) const = default;
};

}  // namespace psx::world
