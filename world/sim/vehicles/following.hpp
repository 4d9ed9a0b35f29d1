// The objects that show the player and the player's vehicle.
#pragma once

#include "world/sim/core/travel_state.hpp"
#include "world/sim/vehicles/player.hpp"
#include "world/sim/vehicles/vehicles_state.hpp"

namespace psx::world {

/// The leader, the birds, and the parts of the vehicle that the player is in. The player never runs into these.
/// [klavierworks]
ObjectSet party_objects(const Objects& objects, VehicleClass riding);

/// Gives the player's pose to the objects that carry the player [decomp: SyncSlotsToCamera], and hides the objects that
/// are out of play, like the leader inside a car [klavierworks].
void pose_party_objects(Objects& objects, const Player& player, TravelState context, const ChocoboRun& chocobo);

}  // namespace psx::world
