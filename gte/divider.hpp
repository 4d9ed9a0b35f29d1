// The divider of RTPS and RTPT: a reciprocal from a table, refined by one Newton-Raphson step.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace psx::gte::detail {

inline constexpr std::uint32_t kLargestQuotient = 0x1FFFF;

inline constexpr auto kReciprocalSeeds = [] {
    std::array<std::uint16_t, 257> table{};
    for (int i = 0; i < 257; ++i) {
        table[i] = static_cast<std::uint16_t>(std::max(0x101, (0x40000 / (i + 0x100) + 1) / 2));
    }
    return table;
}();

/// About 65536 * distance / depth, for 16-bit numbers with distance < 2 * depth.
inline std::uint32_t divide(std::uint32_t distance, std::uint32_t depth) {
    const int shift = std::countl_zero(depth | 1) - 16;
    const std::uint32_t divisor = depth << shift;
    const std::uint32_t seed = kReciprocalSeeds[(divisor - 0x7FC0) >> 7];
    const std::uint32_t correction = (0x2000080 - divisor * seed) >> 8;
    const std::uint32_t reciprocal = (0x80 + correction * seed) >> 8;
    const std::uint64_t quotient = (std::uint64_t{distance << shift} * reciprocal + 0x8000) >> 16;
    return std::min(static_cast<std::uint32_t>(quotient), kLargestQuotient);
}

}  // namespace psx::gte::detail
