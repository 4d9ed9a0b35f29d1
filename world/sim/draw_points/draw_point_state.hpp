#pragma once

#include <cstdint>

#include "world/data/save_data.hpp"

namespace psx::world {

struct DrawPointVisit {
    /// The point that the player is using, or kNone, and how many spells the point offers.
    std::uint8_t point = kNone, quantity = 0;
    /// Steps since the points last had a chance to refill. An exit writes this to SaveData::refill_steps.
    std::uint16_t steps = 0;
    /// The generator of the game's fields, which decides the refills. The world's own generators play no part in them.
    std::uint32_t field_seed = 0;

    static constexpr void visit(auto& self, auto&& field) {
        field("point", self.point);
        field("quantity", self.quantity);
        field("steps", self.steps);
        field("field_seed", self.field_seed);
    }
};

}  // namespace psx::world
