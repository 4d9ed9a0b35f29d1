// Writing the party's and the vehicles' places into the save. [decomp: SaveScenePlacement]
#pragma once

#include "world/data/save_data.hpp"
#include "world/sim/camera/camera_state.hpp"
#include "world/sim/director/start.hpp"
#include "world/sim/vehicles/player.hpp"

namespace psx::world {

/// The pose of the world block that belongs to a class of vehicle, or null for a class that has none.
constexpr auto pose_of_class(auto& block, VehicleClass kind) -> decltype(&block.party) {
    switch (kind) {
        case VehicleClass::kFoot:
        case VehicleClass::kChocobo:
            return &block.party;
        case VehicleClass::kRagnarok:
            return &block.ragnarok;
        case VehicleClass::kGarden:
            return &block.garden;
        case VehicleClass::kCar:
            return &block.car;
        default:
            return nullptr;
    }
}

/// What every exit writes to the world block: the poses, the camera, the map mode and the vehicle. The exit's own mode
/// and arguments are not saved. A car that is driven into a field goes with the party, and is no longer parked.
void save_world_block(WorldBlock& block, const Player& player, const Objects& objects, const Camera& camera,
                      ExitMode exit);

}  // namespace psx::world
