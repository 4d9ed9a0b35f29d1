// The divider of RTPS and RTPT: a reciprocal from a table, refined by one Newton-Raphson step.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace psx::gte::detail {

inline constexpr std::uint32_t kLargestQuotient = 0x1FFFF;

/// The table's entry for a divisor whose leading nine bits round to `top`, in 100h..200h. The float's quotient has the
/// same whole part as an integer's, and vectors can divide only floats.
constexpr std::uint32_t computed_seed(std::uint32_t top) {
    const auto doubled = static_cast<std::int32_t>(float{0x40000} / static_cast<float>(static_cast<std::int32_t>(top)));
    return static_cast<std::uint32_t>(std::max(0x101, (doubled + 1) >> 1));
}

inline constexpr auto kReciprocalSeeds = [] {
    std::array<std::uint16_t, 257> table{};
    for (std::uint32_t i = 0; i < table.size(); ++i) {
        table[i] = static_cast<std::uint16_t>(computed_seed(0x100 + i));
    }
    return table;
}();

constexpr std::uint32_t stored_seed(std::uint32_t top) { return kReciprocalSeeds[top - 0x100]; }

/// About 2^32 / divisor, for a divisor in 8000h..FFFFh. A loop that is to be vectorized takes computed_seed.
template <auto Seed = stored_seed>
constexpr std::uint32_t reciprocal_of(std::uint32_t divisor) {
    const std::uint32_t seed = Seed((divisor + 0x40) >> 7);
    const std::uint32_t correction = (0x2000080 - divisor * seed) >> 8;
    return (0x80 + correction * seed) >> 8;
}

/// About 65536 * distance / depth, for 16-bit numbers with distance < 2 * depth.
template <auto Seed = stored_seed>
std::uint32_t divide(std::uint32_t distance, std::uint32_t depth) {
    // A float's exponent counts the leading zeros, which vectors have no instruction for.
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(static_cast<std::int32_t>(depth)));
    const std::uint32_t shift = 127 + 15 - (bits >> 23);
    const std::uint32_t dividend = distance << shift, reciprocal = reciprocal_of<Seed>(depth << shift);
    // (dividend * reciprocal + 8000h) >> 16, without leaving 32 bits.
    const std::uint32_t quotient =
        ((dividend >> 8) * reciprocal + (((dividend & 255) * reciprocal + 0x8000) >> 8)) >> 8;
    return std::min(quotient, kLargestQuotient);
}

}  // namespace psx::gte::detail
