// Conversions between libfixmath's 16.16 numbers and our 20.12 and 4.12 ones. Optional: only this header needs
// libfixmath, and it needs only the headers. The class Fix16 converts to and from `fix16_t` by itself.
#pragma once

#include <libfixmath/fix16.h>

#include <algorithm>
#include <cstdint>
#include <limits>

#include <psxworld/gte/fixed.hpp>

namespace psx::gte {

/// Exact below 32768 in magnitude; saturates beyond.
constexpr fix16_t to_fix16(Fixed value) {
    return static_cast<fix16_t>(std::clamp<std::int64_t>(
        std::int64_t{value.raw()} * 16, std::numeric_limits<fix16_t>::min(), std::numeric_limits<fix16_t>::max()));
}

/// To the nearest 4096th; halves go up.
constexpr Fixed fixed_from_fix16(fix16_t value) { return Fixed::from_raw(((value >> 3) + 1) >> 1); }

/// To the nearest 4096th, saturating at -8 and just under 8.
constexpr ShortFixed short_fixed_from_fix16(fix16_t value) {
    return ShortFixed::from_raw(std::clamp<std::int32_t>(fixed_from_fix16(value).raw(), -0x8000, 0x7FFF));
}

}  // namespace psx::gte
