// What a field can leave for the world map to do to its objects, at the next entry.
#pragma once

#include <cstdint>
#include <optional>

#include "world/data/game_data.hpp"
#include "world/data/save_data.hpp"
#include "world/sim/objects/instance.hpp"

namespace psx::world {

/// After the spawn script: adds the party's car at its saved pose, if the save has a car. A car that the script has
/// made is never reused. `brought` is the vehicle that the party comes out of a field in, which replaces the saved car
/// if it is a car. Where there is a portal, the party has no car. [decomp: func_800AE0C8]
void add_party_car(Objects& objects, WorldBlock& block, std::optional<std::uint8_t> brought, const GameData& data,
                   Reporter& reporter);

/// A record of wmset section 35. The order of its fields is [inferred] from their sizes.
struct ObjectMove {
    std::int32_t x = 0, z = 0;  ///< on the axes of a gte::Vector
    std::int16_t altitude = 0;
    /// The vehicle to move.
    std::uint8_t code = 0;
    /// The game takes this byte as an angle as it is, without scaling it.
    std::uint8_t heading = 0;
};
static_assert(sizeof(ObjectMove) == 12);

/// Carries out and clears the requests of SaveData::object_moves. Each moves the first object that shows the record's
/// vehicle. [decomp: PlaceRequestedObjects] That this happens at entry is [inferred].
void move_requested_objects(Objects& objects, SaveData& save, const GameData& data, Reporter& reporter);

}  // namespace psx::world
