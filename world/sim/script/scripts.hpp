// The five uses of the script sections. A faulty script is reported, and none of its actions run.
#pragma once

#include <cstdint>
#include <optional>

#include "world/sim/script/machine.hpp"

namespace psx::world {

/// One frame of the global events. Returns the field or battle to leave for.
std::optional<Event> run_events(const Machine& machine);

/// The field entrance that the player is standing in.
std::optional<std::uint8_t> find_entrance(const Machine& machine);

/// The wildcard query: the entrance that `square` could lead to, which is also the number of its name.
std::optional<std::uint8_t> place_at(const Machine& machine, Square square);

/// The station that the player is standing at.
std::optional<std::uint16_t> find_station(const Machine& machine);

struct Spawn {
    std::uint8_t model = 0, place = 0;
    constexpr bool operator==(const Spawn&) const = default;
};
/// More than the world has room for, since some are skipped.
using Spawns = FixedList<Spawn, 128>;

Spawns find_spawns(const Machine& machine);

}  // namespace psx::world
