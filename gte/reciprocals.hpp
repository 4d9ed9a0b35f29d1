// The divider's reciprocal of every depth, worked out by the compiler. A division is then one load and one product.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include "gte/divider.hpp"

namespace psx::gte::detail {

/// The table is made in rows, because Clang limits the length of one constant expression.
using ReciprocalRow = std::array<std::uint32_t, 0x1000>;

template <std::uint32_t Row>
inline constexpr ReciprocalRow kReciprocalRow = [] {
    ReciprocalRow row{};
    std::uint32_t depth = Row * row.size();
    for (std::uint32_t& entry : row) {
        // The reciprocal of 1 needs 33 bits, and one less gives the same quotients. Nothing is divided by 0.
        const int shift = __builtin_clz(depth | 1) - 16;
        entry = depth < 2 ? UINT32_MAX : reciprocal_of(depth << shift) << shift;
        ++depth;
    }
    return row;
}();

inline constexpr auto kReciprocals = []<std::uint32_t... Rows>(std::integer_sequence<std::uint32_t, Rows...>) {
    return std::array{kReciprocalRow<Rows>...};
}
(std::make_integer_sequence<std::uint32_t, 16>());

/// About 2^32 / depth, for a 16-bit depth.
inline std::uint32_t scaled_reciprocal(std::size_t depth) {
    std::uint32_t entry = 0;
    std::memcpy(&entry, reinterpret_cast<const char*>(&kReciprocals) + sizeof entry * depth, sizeof entry);
    return entry;
}

/// As divide().
inline std::uint32_t divide_by_table(std::uint32_t distance, std::uint32_t depth) {
    const std::uint64_t quotient = (std::uint64_t{distance} * scaled_reciprocal(depth) + 0x8000) >> 16;
    return std::min(static_cast<std::uint32_t>(quotient), kLargestQuotient);
}

}  // namespace psx::gte::detail
