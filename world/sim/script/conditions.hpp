// The conditions of scripts. The decompilation lacks this routine. [klavierworks] [memoria]
#pragma once

#include <optional>

#include "world/sim/script/script_context.hpp"

namespace psx::world {

/// Tests one condition. Two conditions also write: FF29 stores the answer that it reads, and FF2F draws from generator
/// A. A window that the condition names must exist. With a `wildcard`, the question is what could happen on that square
/// in any vehicle, with any button, and from any triangle.
ConditionResult evaluate(const ScriptContext& world, Instruction condition, std::optional<Square> wildcard = {});

/// FF09. Its argument is one of four vehicle codes, or a class from 128 up. Any other argument holds every vehicle.
constexpr bool is_in_class(std::uint8_t code, std::uint16_t argument) {
    constexpr std::uint8_t kFirstTwoLeaders = 129, kLastTwoLeaders = 130, kAnyRentedCar = 133;
    const auto within = [code](int first, int last) { return code >= first && code <= last; };
    switch (argument) {
        case vehicle::kFreeCar:
        case vehicle::kGarden:
        case vehicle::kChocobo:
        case vehicle::kRagnarok:
            return code == argument;
        case vehicle::kAnyFoot:
            return within(vehicle::kFoot, vehicle::kLastFoot) || code == vehicle::kAnyFoot;
        case kFirstTwoLeaders:
            return within(vehicle::kFoot, vehicle::kFoot + 1);
        case kLastTwoLeaders:
            return within(vehicle::kLastFoot - 1, vehicle::kLastFoot);
        case vehicle::kAnyTrain:
            return within(vehicle::kTrain, vehicle::kLastTrain);
        case vehicle::kAnyCar:
            return within(vehicle::kCar, vehicle::kLastCar) || code == vehicle::kAnyCar;
        case kAnyRentedCar:
            return within(vehicle::kFirstRentedCar, vehicle::kLastCar);
        default:
            return true;
    }
}

}  // namespace psx::world
