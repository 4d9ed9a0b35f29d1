// Each vehicle class's numbers.
#pragma once

#include <array>
#include <cstdint>

#include "world/sim/objects/contact.hpp"
#include "world/sim/terrain/ground.hpp"
#include "world/sim/vehicles/vehicle_code.hpp"

namespace psx::world {

struct VehicleTraits {
    /// Bits of a triangle's walk mask, and of its flags, that it needs. 0 needs none.
    std::uint8_t enter_mask = 0, park_mask = 0, park_flags = 0;
    /// How far its four outer ground probes are from its center.
    std::int32_t probe_size = 32;
    /// How far from it the player steps off.
    std::int32_t clearance = 0;
    std::int32_t height = 180;
    /// Among stacked triangles it takes the top one, rather than the one at its own level.
    bool flies = false;

    /// A walker's step is 16 x the input, shifted right by this. 0 for those that steer like a tank.
    int pace_shift = 0;
    /// The steering, shifted right by this, turns it. One more while the camera lags.
    int turn_shift = 0;
    std::int32_t throttle_divisor = 1;
    std::int32_t top_speed = 0;
    /// Per frame, with no throttle.
    std::int32_t drag = 0;
    /// The last slide, shifted right by this, turns it too. 0 if it does not.
    int slide_shift = 0;

    constexpr bool walks() const { return pace_shift != 0; }
    constexpr bool may_enter(const Ground& at) const { return (at.walk_mask & enter_mask) == enter_mask; }
    constexpr bool may_park(const Ground& at) const {
        return (at.walk_mask & park_mask) == park_mask && (at.flags & park_flags) == park_flags;
    }
    constexpr Body body_at(const Position& position) const { return {position, probe_size, height}; }
    /// The center, then west, north, east and south of it.
    constexpr std::array<Position, 5> probes_at(const Position& center) const {
        return {center, center + gte::Vector{-probe_size, 0, 0}, center + gte::Vector{0, 0, probe_size},
                center + gte::Vector{probe_size, 0, 0}, center + gte::Vector{0, 0, -probe_size}};
    }
};

/// In the order of VehicleClass.
// clang-format off
inline constexpr std::array<VehicleTraits, 7> kVehicleTraits = {{
    // enter         park mask            park flags               probe clear height flies  pace turn div  top drag slide
    {walk::kFoot,    0,                   0,                       32,   0,    180,   false, 6},
    {walk::kCar,     walk::kCarParks,     0,                       64,   256,  200,   false, 0,   2,   48,  64,  4,  3},
    {walk::kGarden,  walk::kGardenParks,  0,                       64,   700,  704,   true,  0,   3,   16,  64,  16, 4},
    {walk::kChocobo, walk::kChocoboParks, 0,                       32,   0,    180,   false, 5},
    {0,              0,                   surface::kRagnarokLands, 256,  528,  520,   true,  0,   2,   8,   200, 16, 0},
    {.top_speed = 100},
    {.top_speed = 80},
}};
// clang-format on

constexpr const VehicleTraits& traits_of(VehicleClass which) { return kVehicleTraits[static_cast<std::size_t>(which)]; }

/// The greatest difference in altitude, exclusive, that one can step up or down, board across or step off across.
inline constexpr std::int32_t kMaxStep = 200;

}  // namespace psx::world
