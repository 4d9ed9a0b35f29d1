// The Garden hovers over land and floats in deep water.
#pragma once

#include <cstdint>

#include "world/sim/terrain/ground.hpp"

namespace psx::world {

/// The Garden's altitude after one more frame of easing toward its band of heights. [decomp: renderWorldMapFrame]
std::int32_t garden_altitude(std::int32_t altitude, const Ground& ground);

/// The altitude at which the Garden is tested against objects: the nearest within the band that it has over land.
/// [decomp: func_800A3C9C]
std::int32_t garden_contact_altitude(std::int32_t altitude, const Ground& ground);

/// Whether the Garden's probes see this ground. From below sea level they see only water, so the Garden must rise
/// before it can go ashore. [decomp: func_800A2920]
constexpr bool garden_reaches(std::int32_t altitude, const Ground& ground) {
    return altitude <= 0 || ground::is_water(ground.type);
}

}  // namespace psx::world
