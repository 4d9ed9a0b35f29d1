#pragma once

#include <cstdint>

#include "world/sim/core/vehicle_code.hpp"
#include "world/sim/objects/instance.hpp"
#include "world/sim/terrain/ground.hpp"

namespace psx::world {

/// The animations of the leader's model and of the chocobo's. [klavierworks]
namespace leader_clip {
inline constexpr std::uint8_t kStand = 0, kRun = 1, kGesture = 2, kGestureEnd = 3, kDismount = 4, kSit = 5, kRide = 6,
                              kRidingGesture = 7;
}
namespace chocobo_clip {
inline constexpr std::uint8_t kStand = 0, kRun = 1, kGesture = 2, kDismount = 3;
}

/// The party, and whatever it travels in.
struct Player {
    Position position;
    Angle heading;
    std::uint8_t vehicle = vehicle::kFoot;
    /// The vehicle code that the player gets back on stepping off.
    std::uint8_t walker = vehicle::kFoot;
    Ground ground;
    RecentTriangles recent;

    /// What the throttle has built up; negative in reverse.
    std::int32_t velocity = 0;
    /// The length of this frame's wanted move. `moved` is the same if a move was accepted, and otherwise 0.
    std::int32_t speed = 0, moved = 0;
    /// The wanted move, before it was turned to get past anything, or zero if no move was accepted.
    gte::Vector last_move;
    /// How far the last move was turned to get past forbidden ground.
    std::int32_t slide = 0;
    /// Which way a blocked move is turned first.
    bool slides_left = false;
    /// For how many frames in a row no move has been possible.
    std::uint8_t blocked_frames = 0;

    std::int32_t bank = 0, pitch = 0;  ///< the Ragnarok's
    ClipTime clip;                     ///< the leader's
    /// Frames of driving for which the fuel window stays up.
    std::uint8_t fuel_notice = 0;

    constexpr VehicleClass vehicle_class() const { return class_of(vehicle); }

    static constexpr void visit(auto& self, auto&& field) {
        field("position", self.position);
        field("heading", self.heading);
        field("vehicle", self.vehicle);
        field("walker", self.walker);
        field("ground", self.ground);
        field("recent", self.recent);
        field("velocity", self.velocity);
        field("speed", self.speed);
        field("moved", self.moved);
        field("last_move", self.last_move);
        field("slide", self.slide);
        field("slides_left", self.slides_left);
        field("blocked_frames", self.blocked_frames);
        field("bank", self.bank);
        field("pitch", self.pitch);
        field("clip", self.clip);
        field("fuel_notice", self.fuel_notice);
    }
};

}  // namespace psx::world
