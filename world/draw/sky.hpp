// The sky.
#pragma once

#include <cstdint>
#include <optional>

#include <psxworld/gte/gte.hpp>
#include "world/data/scenery.hpp"
#include "world/draw/frame.hpp"

namespace psx::world {

/// The row of the screen that the sky hangs from. It changes the GTE's matrix.
std::int32_t horizon_row(gte::Gte& gte, const Camera& camera, const Position& player);

/// Where the first of the 256-wide columns of clouds and stars starts.
constexpr std::int32_t first_sky_column(Angle yaw) { return (yaw.units() & 255) == 0 ? -256 : -(yaw.units() & 255); }

struct Star {
    /// From the top left of its column.
    packets::Point offset;
    packets::Color color;
};

inline constexpr std::int32_t kStars = 32;
Star star(std::int32_t index, packets::Color sky_top, std::uint32_t clock);

struct BillboardPose {
    std::int32_t altitude = 0;
    /// In pixels.
    std::int32_t size = 0;
    /// In 0..4096; it fades out just before it is out of reach.
    std::int32_t strength = 0;
};

/// Nothing if the player is too far from it.
std::optional<BillboardPose> pose_billboard(const Billboard& billboard, const Position& player);

void draw_sky(Frame& frame, const Position& player, std::uint32_t clock);

}  // namespace psx::world
