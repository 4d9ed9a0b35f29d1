#include "world/sim/vehicles/garden.hpp"

namespace psx::world {
namespace {

/// The top of the band of heights over land and in deep water, counted from the ground.
constexpr std::int32_t kHoverTop = -256, kFloatTop = 200;
constexpr std::int32_t kBandDepth = 128;

}  // namespace

std::int32_t garden_altitude(std::int32_t altitude, const Ground& ground) {
    constexpr std::int32_t kRate = 14;
    const std::int32_t top = ground.altitude + (ground::is_deep_water(ground.type) ? kFloatTop : kHoverTop);
    altitude += altitude < top ? kRate : 0;
    return altitude - (altitude > top + kBandDepth ? kRate : 0);
}

std::int32_t garden_contact_altitude(std::int32_t altitude, const Ground& ground) {
    return std::clamp(altitude, ground.floor() + kHoverTop, ground.floor() + kHoverTop + kBandDepth);
}

}  // namespace psx::world
