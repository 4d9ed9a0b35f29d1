#pragma once

#include <cstdint>

#include "world/sim/objects/instance.hpp"

namespace psx::world {

struct Encounters {
    /// Each frame with a move adds to the meter. When the meter is full, there is a roll for a battle.
    std::uint16_t meter = 0;
    /// The chance of a battle grows by this, which grows with each roll that gives none.
    std::uint8_t danger = 0;
    /// The giant cactus: its object, the frames into its round of hiding and standing, and where it was spawned.
    std::int8_t cactus = kNoObject;
    std::uint16_t cactus_clock = 0;
    Position cactus_home;

    static constexpr void visit(auto& self, auto&& field) {
        field("meter", self.meter);
        field("danger", self.danger);
        field("cactus", self.cactus);
        field("cactus_clock", self.cactus_clock);
        field("cactus_home", self.cactus_home);
    }
};

}  // namespace psx::world
