#pragma once

#include <cstdint>

#include "world/data/position.hpp"

namespace psx::world {

inline constexpr std::int32_t kScreenWidth = 320, kScreenHeight = 224;

/// How this frame sees the world. Its coordinates are local to the square that the player began the frame on.
struct View {
    Square origin;
    gte::Matrix rotation;
    gte::Vector translation;
    gte::Vector eye;
    /// The middle of the terrain that is drawn.
    Position center;

    constexpr gte::Vector to_local(const Position& position) const { return position - origin.corner(); }
    constexpr Position to_map(const gte::Vector& local) const { return origin.corner() + local; }

    static constexpr void visit(auto& self, auto&& field) {
        field("origin", self.origin);
        field("rotation", self.rotation);
        field("translation", self.translation);
        field("eye", self.eye);
        field("centre", self.center);
    }
};

/// The numbers that differ from one vehicle to another.
struct Lens {
    std::int32_t pitch = 0;
    /// Of the eye from the focus, before the camera's rotation.
    std::int32_t offset_y = 0, offset_z = 0;
    /// The GTE's H.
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

struct Camera {
    Position focus;
    Angle yaw;
    std::int32_t yaw_rate = 0;
    Lens lens;
    /// 0 follows the heading; 1 is free, and looks down on a walker.
    std::uint8_t mode = 0;
    /// The pitch is on its way to that of a new vehicle or mode.
    bool retargeting = false;
    /// Keeps the camera up after the terrain has hidden the player.
    std::int32_t raised_timer = 0;

    /// Per frame, during the Ragnarok's take-off or landing.
    Lens lens_step;
    std::int32_t yaw_step = 0;

    /// The offset in wmset section 17 of the track that films a ride; 0 for none.
    std::uint32_t ride_track = 0;
    std::int32_t ride_clock = 0;

    View view;

    static constexpr void visit(auto& self, auto&& field) {
        field("focus", self.focus);
        field("yaw", self.yaw);
        field("yaw_rate", self.yaw_rate);
        field("lens", self.lens);
        field("mode", self.mode);
        field("retargeting", self.retargeting);
        field("raised_timer", self.raised_timer);
        field("lens_step", self.lens_step);
        field("yaw_step", self.yaw_step);
        field("ride_track", self.ride_track);
        field("ride_clock", self.ride_clock);
        field("view", self.view);
    }
};

}  // namespace psx::world
