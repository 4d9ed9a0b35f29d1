// The arithmetic that MIPS I has no instructions for.
#pragma once

#include <cstdint>

namespace psx::ps1 {

/// `value` is not 0.
constexpr int leading_zeros(std::uint32_t value) {
    int zeros = 0;
#pragma GCC unroll 5
    for (int width = 16; width != 0; width /= 2) {
        if (value >> (32 - width) == 0) {
            zeros += width;
            value <<= width;
        }
    }
    return zeros;
}

constexpr int leading_zeros(std::uint64_t value) {
    const auto high = static_cast<std::uint32_t>(value >> 32);
    return high != 0 ? leading_zeros(high) : 32 + leading_zeros(static_cast<std::uint32_t>(value));
}

constexpr int count_ones(std::uint32_t value) {
    value -= value >> 1 & 0x55555555;
    value = (value & 0x33333333) + (value >> 2 & 0x33333333);
    return static_cast<int>(((value + (value >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24);
}

/// `divisor` is not 0.
constexpr std::uint64_t divide(std::uint64_t dividend, std::uint64_t divisor) {
    if (dividend < divisor) {
        return 0;
    }
    if (dividend >> 32 == 0) {
        return static_cast<std::uint32_t>(dividend) / static_cast<std::uint32_t>(divisor);
    }
    const int shift = leading_zeros(divisor) - leading_zeros(dividend);
    std::uint64_t quotient = 0;
    divisor <<= shift;
    for (int bit = shift; bit >= 0; --bit, divisor >>= 1) {
        quotient <<= 1;
        if (dividend >= divisor) {
            dividend -= divisor;
            quotient |= 1;
        }
    }
    return quotient;
}

constexpr std::int64_t divide(std::int64_t dividend, std::int64_t divisor) {
    const auto magnitude = [](std::int64_t value) {
        return value < 0 ? -static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
    };
    const std::uint64_t quotient = divide(magnitude(dividend), magnitude(divisor));
    return static_cast<std::int64_t>((dividend < 0) != (divisor < 0) ? -quotient : quotient);
}

}  // namespace psx::ps1
