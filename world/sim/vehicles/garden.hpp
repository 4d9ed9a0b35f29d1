// The Garden hovers over land and floats in deep water.
#pragma once

#include <cstdint>

#include "world/sim/terrain/ground.hpp"

namespace psx::world {

/// One frame nearer to its band of heights.
std::int32_t garden_altitude(std::int32_t altitude, const Ground& ground);

/// Where it is tested against objects.
std::int32_t garden_contact_altitude(std::int32_t altitude, const Ground& ground);

/// Below sea level it cannot climb ashore: it must rise first.
constexpr bool garden_reaches(std::int32_t altitude, const Ground& ground) {
    return altitude <= 0 || ground::is_water(ground.type);
}

}  // namespace psx::world
