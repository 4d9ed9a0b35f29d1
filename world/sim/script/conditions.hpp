#pragma once

#include <optional>

#include "world/sim/script/machine.hpp"

namespace psx::world {

/// A slot that `condition` names must exist. With a `wildcard`, the question is what could happen on that square: in
/// any vehicle, with any button, from any triangle. FF29 and FF2F change the state.
Verdict evaluate(State& state, const Rules& rules, Instruction condition, std::optional<Square> wildcard = {});

/// FF09. A class that the game does not know holds every vehicle.
constexpr bool is_in_class(std::uint8_t vehicle, std::uint16_t vehicle_class) {
    switch (vehicle_class) {
        case 33:
        case vehicle::kGarden:
        case vehicle::kChocobo:
        case vehicle::kRagnarok:
            return vehicle == vehicle_class;
        case 128:
            return vehicle <= 9 || vehicle == 128;
        case 129:
            return vehicle <= 1;
        case 130:
            return vehicle == 8 || vehicle == 9;
        case 131:
            return vehicle >= 16 && vehicle <= 22;
        case 132:
            return (vehicle >= 32 && vehicle <= 40) || vehicle == 132;
        case 133:
            return vehicle >= 34 && vehicle <= 40;
        default:
            return true;
    }
}

}  // namespace psx::world
