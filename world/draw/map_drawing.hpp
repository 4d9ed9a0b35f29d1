// The globe, the small map and the full map.
#pragma once

#include "world/data/game_data.hpp"
#include "world/draw/scene.hpp"
#include "world/sim/maps/map_state.hpp"
#include "world/sim/objects/instance.hpp"

namespace psx::world {

/// What the two pointers on a map show.
struct MapPointers {
    Position player;
    /// The needle points along the player's heading, and the cone along the camera's yaw.
    Angle heading, camera_yaw;
    /// Vertical blanks, which make the needle pulse.
    std::uint32_t clock = 0;
    bool has_needle = true;
};

/// The globe or the small map, as `mode` (a map_mode) says; nothing for any other mode.
void draw_corner_map(Layer& layer, std::uint8_t mode, const MapPointers& pointers, const GlobeMesh& globe);

/// The full map, with its marks for destinations and parked vehicles, and its cursor. `frame` makes the marks blink.
void draw_full_map(Layer& layer, const MapPointers& pointers, const MapState& map, const Objects& objects,
                   std::uint32_t frame, const GameData& data);

}  // namespace psx::world
