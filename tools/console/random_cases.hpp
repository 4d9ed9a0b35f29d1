// Seeded random work for the chips. A seed gives the same case on every machine.
#pragma once

#include <cstdint>

#include "tools/console/chips.hpp"

namespace psx::console {

/// Some hundreds of primitives, transfers and settings of every kind. Textures and palettes come from the half of VRAM
/// that is not drawn in, which keeps clear of the two caches: see docs/console.md.
GpuCase random_gpu_case(std::uint32_t seed);

/// Every register written, with values from ordinary to extreme, and then up to three commands with any operands.
gte::VectorCase random_gte_case(std::uint32_t seed);

}  // namespace psx::console
