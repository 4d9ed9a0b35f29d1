// The player's move: sliding along ground that may not be entered, and stopping at objects.
// [decomp: renderWorldMapFrame]
#pragma once

#include "world/data/save_data.hpp"
#include "world/sim/core/pad.hpp"
#include "world/sim/core/travel_state.hpp"
#include "world/sim/vehicles/player.hpp"
#include "world/sim/vehicles/surroundings.hpp"

namespace psx::world {

/// Whether a blocked move is turned to the left first, given the preference so far. A walker chooses a side by pressing
/// Left or Right, or by moving the stick to that side. A driver chooses by holding it there. Buttons beat the stick.
bool prefers_left(bool so_far, const Input& input, VehicleClass riding);

/// What a frame asks of the move.
struct MoveRequest {
    gte::Vector wanted;
    TravelState context = TravelState::kFree;
    const Input& input;
};

/// Makes one frame's move, as far as the ground and the objects allow. The player's position changes only where
/// may_travel() says so, but the triangle under the player is kept up in every travel state. Writes the player, and the
/// bit of the save that remembers the last triangle. Returns the objects that the move touched or came near.
Contact move_player(Player& player, WorldBlock& block, const MoveRequest& request, const Surroundings& around);

}  // namespace psx::world
