// The game's five uses of scripts. A faulty script is reported, and none of its actions run.
#pragma once

#include <cstdint>
#include <optional>

#include "world/sim/objects/spawning.hpp"
#include "world/sim/script/script_context.hpp"

namespace psx::world {

/// One frame of the global events, the only scripts whose actions change the world. Returns the field or battle to
/// leave for. [decomp: func_800B85DC]
std::optional<Event> run_events(const ScriptContext& world);

/// What the entrance script gives for the triangle under the player: the argument of the last instruction of its list,
/// whatever that instruction is. [decomp: func_800BC46C]
struct EntranceResult {
    std::uint16_t argument = 0;
    /// Where that instruction is in the section.
    std::uint32_t offset = 0;
};
std::optional<EntranceResult> run_entrance_script(const ScriptContext& world);

/// The field entrance that the player is standing in. A result that names no entrance is reported instead [ours].
std::optional<std::uint8_t> find_entrance(const ScriptContext& world);

/// The wildcard query: the entrance that `square` could lead to, which is also the number of the place's name.
/// [decomp: func_800BEDF0]
std::optional<std::uint8_t> place_at(const ScriptContext& world, Square square);

/// The station that the player is standing at. [decomp: func_800BE958]
std::optional<std::uint16_t> find_station(const ScriptContext& world);

/// The list is longer than the object table, because some of its entries add no object.
using Spawns = FixedList<Spawn, 128>;

/// The objects that the spawn script asks for, in order. [decomp: func_800ADE24]
Spawns find_spawns(const ScriptContext& world);

}  // namespace psx::world
