// The numbers that differ from one class of vehicle to another.
#pragma once

#include <array>
#include <cstdint>

#include "world/sim/core/vehicle_code.hpp"
#include "world/sim/objects/contact.hpp"
#include "world/sim/terrain/ground.hpp"

namespace psx::world {

struct VehicleTraits {
    /// The bits that a triangle needs in its walk mask before the vehicle may enter it or park on it, and the bits that
    /// the triangle needs in its flags for parking. 0 needs none. [decomp: func_800A45D8, func_800A4670]
    std::uint8_t enter_mask = 0, park_mask = 0, park_flags = 0;
    /// How far the four outer ground probes are from the center. [decomp: renderWorldMapFrame]
    std::int32_t probe_size = 32;
    /// How far from the vehicle the player steps off. [decomp: func_800BEC1C]
    std::int32_t clearance = 0;
    /// How far the vehicle reaches up when it is tested against objects. [klavierworks]
    std::int32_t height = 180;
    /// Where triangles lie over one another, a flier takes the highest, and any other vehicle the triangle at its own
    /// level. [decomp: func_800A2920]
    bool flies = false;

    // The rest describes steering. [klavierworks]

    /// A walker's step is 16 times the input, shifted right by this much. 0 for a vehicle that steers like a tank.
    int pace_shift = 0;
    /// The steering input, shifted right by this much, is added to the heading.
    int turn_shift = 0;
    /// The throttle, divided by this, is added to the velocity.
    std::int32_t throttle_divisor = 1;
    std::int32_t top_speed = 0;
    /// The velocity that is lost in a frame with no throttle.
    std::int32_t drag = 0;
    /// The angle of the last slide, shifted right by this much, is added to the heading too. 0 adds nothing.
    int slide_shift = 0;

    constexpr bool walks() const { return pace_shift != 0; }
    constexpr bool may_enter(const Ground& at) const { return (at.walk_mask & enter_mask) == enter_mask; }
    constexpr bool may_park(const Ground& at) const {
        return (at.walk_mask & park_mask) == park_mask && (at.flags & park_flags) == park_flags;
    }
    constexpr Body body_at(const Position& position) const { return {position, diamond(probe_size), height}; }
    /// The five ground probes: the center, then west, north, east and south of it. [decomp: func_800A4420]
    constexpr std::array<Position, 5> probes_at(const Position& center) const {
        return {center, center + gte::Vector{-probe_size, 0, 0}, center + gte::Vector{0, 0, probe_size},
                center + gte::Vector{probe_size, 0, 0}, center + gte::Vector{0, 0, -probe_size}};
    }
};

/// In the order of VehicleClass.
// clang-format off
inline constexpr std::array<VehicleTraits, 8> kVehicleTraits = {{
    // enter         park mask            park flags               probe clear height flies  pace turn div  top drag slide
    {walk::kFoot,    0,                   0,                       32,   0,    180,   false, 6},
    {walk::kCar,     walk::kCarParks,     0,                       64,   256,  200,   false, 0,   2,   48,  64,  4,  3},
    {walk::kGarden,  walk::kGardenParks,  0,                       64,   700,  704,   true,  0,   3,   16,  64,  16, 4},
    {walk::kChocobo, walk::kChocoboParks, 0,                       32,   0,    180,   false, 5},
    {0,              0,                   surface::kRagnarokLands, 256,  528,  520,   true,  0,   2,   8,   200, 16, 0},
    {.top_speed = 100},  // trains
    {.top_speed = 80},   // boats
    {.pace_shift = 6},   // Any other code walks [ours], and may enter any ground.
}};
// clang-format on

constexpr const VehicleTraits& traits_of(VehicleClass which) { return kVehicleTraits[static_cast<std::size_t>(which)]; }

/// A difference in altitude must be less than this for a step, for boarding and for stepping off.
/// [decomp: func_800A2920, func_800BD09C, func_800A2D50]
inline constexpr std::int32_t kMaxStep = 200;

}  // namespace psx::world
