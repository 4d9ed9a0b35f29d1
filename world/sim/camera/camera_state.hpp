#pragma once

#include <cstdint>

#include "world/data/position.hpp"
#include "world/sim/core/view.hpp"

namespace psx::world {

/// The camera's numbers that differ from one vehicle to another.
struct CameraParams {
    std::int32_t pitch = 0;
    /// Where the eye is from the focus, before the camera's rotation.
    std::int32_t offset_y = 0, offset_z = 0;
    /// The distance to the projection plane: the GTE's H.
    std::int32_t projection = 1024;
    /// A quarter of the depth at which the world starts to curve away.
    std::int32_t curvature = 0;

    static constexpr void visit(auto& self, auto&& field) {
        field("pitch", self.pitch);
        field("offset_y", self.offset_y);
        field("offset_z", self.offset_z);
        field("projection", self.projection);
        field("curvature", self.curvature);
    }
};

/// What is still to be done after a change of vehicle or of camera mode. Camera::retargeting is the same for the pitch.
struct Retargeting {
    /// Each of these numbers is on its way to its new value.
    bool projection = false, curvature = false, offset_y = false, offset_z = false;
    /// The player's velocity is to be zeroed.
    bool velocity = false;

    static constexpr void visit(auto& self, auto&& field) {
        field("projection", self.projection);
        field("curvature", self.curvature);
        field("offset_y", self.offset_y);
        field("offset_z", self.offset_z);
        field("velocity", self.velocity);
    }
};

/// Where a ride's camera is, and what it looks at.
struct RideShot {
    Position eye, target;

    static constexpr void visit(auto& self, auto&& field) {
        field("eye", self.eye);
        field("target", self.target);
    }
};

struct Camera {
    /// The point that the camera turns round and looks at.
    Position focus;
    Angle yaw;
    std::int32_t yaw_rate = 0;
    CameraParams params;
    /// In mode 0 the camera swings round behind the player. In mode 1 it stays put in a vehicle, and looks down on a
    /// walker.
    std::uint8_t mode = 0;
    /// The pitch is on its way to that of a new vehicle or mode.
    bool retargeting = false;
    Retargeting pending;
    /// The terrain is between the eye and the player.
    bool player_hidden = false;
    /// Keeps the camera up after the terrain has hidden the player.
    std::int32_t raised_timer = 0;

    /// What each frame adds during the Ragnarok's take-off or landing.
    CameraParams params_step;
    std::int32_t yaw_step = 0;

    /// The offset in wmset section 17 of the camera track that the ride uses, or 0 for none.
    std::uint32_t ride_track = 0;
    std::int32_t ride_clock = 0;
    /// The number of the track's active key, or -1 before the track's first frame.
    std::int32_t ride_key = -1;
    /// The present shot, and the shot when the active key became active.
    RideShot ride_shot, ride_from;

    View view;

    static constexpr void visit(auto& self, auto&& field) {
        field("focus", self.focus);
        field("yaw", self.yaw);
        field("yaw_rate", self.yaw_rate);
        field("lens", self.params);
        field("mode", self.mode);
        field("retargeting", self.retargeting);
        field("pending", self.pending);
        field("player_hidden", self.player_hidden);
        field("raised_timer", self.raised_timer);
        field("lens_step", self.params_step);
        field("yaw_step", self.yaw_step);
        field("ride_track", self.ride_track);
        field("ride_clock", self.ride_clock);
        field("ride_key", self.ride_key);
        field("ride_shot", self.ride_shot);
        field("ride_from", self.ride_from);
        field("view", self.view);
    }
};

}  // namespace psx::world
