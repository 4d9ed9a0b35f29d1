// Adding objects to the table.
#pragma once

#include <cstdint>

#include "world/data/game_data.hpp"
#include "world/data/save_data.hpp"
#include "world/sim/objects/instance.hpp"

namespace psx::world {

/// Appends an object at the map's center, and returns its index. A full table gives a warning and kNoObject. A model
/// that the files lack gives a warning, and the object is added all the same.
std::int8_t add_object(Objects& objects, const GameData& data, Reporter& reporter, std::uint8_t model);
/// The same for Objects::extra.
std::int8_t add_extra_object(Objects& objects, const GameData& data, Reporter& reporter, std::uint8_t model);

/// Puts a vehicle where the save has it.
void park(Instance& instance, const SavedPose& pose);

/// One action of the spawn script: FF13 or FF14.
struct Spawn {
    std::uint8_t model = 0;
    /// A record of wmset section 10, or 128 and up for none.
    std::uint8_t place = 0;

    constexpr bool operator==(const Spawn&) const = default;
};

/// Carries out that action. The Ragnarok and the Garden stand where the save has them. [decomp: func_800ADE24]
void spawn_object(Objects& objects, const SaveData& save, const GameData& data, Reporter& reporter, Spawn spawn);

}  // namespace psx::world
