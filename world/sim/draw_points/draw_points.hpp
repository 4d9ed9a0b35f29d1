// Draw points: triangles of the ground that give spells.
#pragma once

#include <cstdint>
#include <optional>

#include "world/data/game_data.hpp"
#include "world/sim/core/events.hpp"
#include "world/sim/core/pad.hpp"
#include "world/sim/core/random.hpp"
#include "world/sim/core/travel_state.hpp"
#include "world/sim/draw_points/draw_point_state.hpp"
#include "world/sim/vehicles/player.hpp"
#include "world/sim/windows/windows_state.hpp"

namespace psx::world {

/// The draw point on a triangle, as a record number of wmset section 34. Only the ranges of records that belong to the
/// story's stage are searched. [decomp: func_800BCF84]
std::optional<std::uint8_t> draw_point_on(const GameData& data, std::uint8_t stage, TriangleId triangle);

/// What using a draw point reads and writes.
struct DrawPointContext {
    DrawPointVisit& visit;
    SaveData& save;
    WindowsState& windows;
    TravelState& context;
    Input& input;
    Generator generator_a;
    Events& events;
    const Player& player;
    /// An object is near the player, so Cross is meant for the object.
    bool object_nearby = false;
    const GameData& data;
};

/// For live frames: starts the dialog at a press of Cross, and carries it on. There is no party here, so the spells
/// leave as an event. [klavierworks]
void use_draw_point(const DrawPointContext& at);

/// Counts this frame's steps, which in time refill the draw points of the world and of the fields.
/// [decomp: TickStepCounters]
void count_steps(DrawPointVisit& visit, SaveData& save, const Player& player);

}  // namespace psx::world
