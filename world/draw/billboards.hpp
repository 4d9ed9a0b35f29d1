// The sun and the moon that a world's extension section names. The game has a routine for one billboard, but never
// calls it. We follow that routine's evident intent. [decomp: func_800A8024]
#pragma once

#include <cstdint>
#include <optional>

#include "world/data/scenery.hpp"
#include "world/draw/frame.hpp"

namespace psx::world {

struct BillboardPose {
    std::int32_t altitude = 0;
    /// In pixels.
    std::int32_t size = 0;
    /// In 0..4096. A billboard fades out just before the player is too far from it. [ours]
    std::int32_t strength = 0;
};

/// Nothing if the player is too far from the billboard.
std::optional<BillboardPose> pose_billboard(const Billboard& billboard, const Position& player);

/// It changes the GTE's matrix.
void draw_billboards(Layer& layer, const Frame& frame, const Position& player);

}  // namespace psx::world
