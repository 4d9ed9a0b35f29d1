#pragma once

#include <cstdint>

#include "world/sim/objects/instance.hpp"

namespace psx::world {

enum class CactuarPhase : std::uint8_t { kSeeking, kRising, kStanding, kSinking, kHidden };

struct Encounters {
    /// Each frame with a move adds to the meter. When the meter is full, there is a roll for a battle.
    std::uint16_t meter = 0;
    /// The chance of a battle grows by this, which grows with each roll that gives none.
    std::uint8_t danger = 0;

    /// The Jumbo Cactuar: its object, its phase, the frames into that phase, and its home.
    std::int8_t cactuar = kNoObject;
    CactuarPhase cactuar_phase = CactuarPhase::kSeeking;
    std::uint16_t cactuar_timer = 0;
    Position cactuar_home;

    static constexpr void visit(auto& self, auto&& field) {
        field("meter", self.meter);
        field("danger", self.danger);
        field("cactus", self.cactuar);
        field("cactus_phase", self.cactuar_phase);
        field("cactus_clock", self.cactuar_timer);
        field("cactus_home", self.cactuar_home);
    }
};

}  // namespace psx::world
