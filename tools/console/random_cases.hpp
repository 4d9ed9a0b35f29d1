// Seeded random work for the chips. A seed gives the same case on every machine.
#pragma once

#include <cstdint>

#include "tools/console/chips.hpp"

namespace psx::console {

/// Some hundreds of primitives, transfers and settings of every kind. Unless the seed is a multiple of 3, the textures
/// lie where the case draws, so that texels go stale. Palettes are never drawn over: see docs/console.md.
GpuCase random_gpu_case(std::uint32_t seed);

/// Every register written, with values from ordinary to extreme, and then up to three commands with any operands.
gte::VectorCase random_gte_case(std::uint32_t seed);

}  // namespace psx::console
