#pragma once

#include <cstdint>

#include "world/sim/core/vehicle_code.hpp"

namespace psx::world {

/// What is added to an object's heading to give its model's rotation about the vertical. Models were built facing
/// different ways. [decomp: func_800BC5E0]
std::int32_t yaw_offset_of(std::uint8_t model);

}  // namespace psx::world
