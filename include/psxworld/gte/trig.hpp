// Sine, arctangent and square root, with the results of Sony's PsyQ to the bit. All work at compile time too.
//
//     const std::int32_t x = distance * gte::rsin(heading) / gte::kOne;
//     const gte::Angle bearing = gte::ratan2(dy, dx);
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <psxworld/gte/types.hpp>

namespace psx::gte {

namespace detail {

/// round(4096 sin x) over the first quadrant, from the Taylor series with 30 fraction bits.
inline constexpr auto kQuarterSine = [] {
    constexpr std::int64_t kUnit = std::int64_t{1} << 30;
    constexpr std::int64_t kHalfPi = 1686629713;
    std::array<std::int16_t, Angle::kQuarterTurn + 1> table{};
    std::int64_t angle = 0;
    for (std::int16_t& entry : table) {
        const std::int64_t x = kHalfPi * angle++ / Angle::kQuarterTurn;
        const std::int64_t square = x * x >> 30;
        std::int64_t series = kUnit;
        for (std::int64_t n = 12; n > 0; n -= 2) {
            series = kUnit - (series * square >> 30) / (n * (n + 1));
        }
        entry = static_cast<std::int16_t>((x * series + (std::int64_t{1} << 47)) >> 48);
    }
    return table;
}();

/// PsyQ's arctangent of i / 1024. It is not the rounded function, so it is kept as the steps between its entries,
/// each 0 or 1, first step in the top bit.
inline constexpr auto kArctangent = [] {
    constexpr std::array<std::uint64_t, 16> kSteps{
        0xd6dadb5b6b6d6d6d, 0xadb5b5b6b6b6d6d6, 0xd6d6d6d6d6b6b6b5, 0xb5ad6d6b5ad6d6b5,
        0xad5ad6b5ab5ad5ad, 0x5ab56ad5ab56ab56, 0xab55aab556aad556, 0xaaab55556aaaaaaa,
        0xab55555554aaaaaa, 0xaaa55554aaa9554a, 0xaa552aa552a952a5, 0x52a54a54a94a54a5,
        0x295294a4a529494a, 0x4a525252524a4949, 0x2924a4924a492492, 0x4924924924924922};
    std::array<std::int16_t, 1025> table{};
    std::int16_t* entry = table.data();
    for (const std::uint64_t steps : kSteps) {
        for (int bit = 63; bit >= 0; --bit, ++entry) {
            entry[1] = static_cast<std::int16_t>(entry[0] + static_cast<int>(steps >> bit & 1));
        }
    }
    return table;
}();

/// floor(sqrt(m << 18)) for m in 64..255.
inline constexpr auto kSquareRoot = [] {
    std::array<std::int16_t, 192> table{};
    std::int32_t mantissa = 64;
    std::int32_t root = 4096;
    for (std::int16_t& entry : table) {
        const std::int32_t square = mantissa++ << 18;
        root = (root + square / root) / 2;  // One Newton step from the last root overshoots by at most 1.
        root -= root * root > square ? 1 : 0;
        entry = static_cast<std::int16_t>(root);
    }
    return table;
}();

constexpr std::uint32_t magnitude(std::int32_t value) {
    return value < 0 ? 0U - static_cast<std::uint32_t>(value) : static_cast<std::uint32_t>(value);
}

}  // namespace detail

/// The sine, in -4096..4096.
constexpr std::int32_t rsin(Angle angle) {
    const std::int32_t in_half = angle.units() & (Angle::kHalfTurn - 1);
    const std::int32_t sine =
        detail::kQuarterSine[in_half > Angle::kQuarterTurn ? Angle::kHalfTurn - in_half : in_half];
    return angle.units() < Angle::kHalfTurn ? sine : -sine;
}

/// The cosine, in -4096..4096.
constexpr std::int32_t rcos(Angle angle) { return rsin(angle + Angle::kQuarterTurn); }

/// The direction of (x, y) in -2048..2048, as PsyQ returns it; 0 for (0, 0).
constexpr std::int32_t signed_ratan2(std::int32_t y, std::int32_t x) {
    if (x == 0 && y == 0) {
        return 0;
    }
    const std::uint32_t rise = detail::magnitude(y);
    const std::uint32_t run = detail::magnitude(x);
    const std::uint32_t smaller = rise < run ? rise : run;
    const std::uint32_t larger = rise < run ? run : rise;
    const std::uint32_t slope = smaller < (1U << 21) ? (smaller << 10) / larger : smaller / (larger >> 10);
    const std::int32_t in_octant = detail::kArctangent[slope];
    const std::int32_t in_quadrant = rise < run ? in_octant : Angle::kQuarterTurn - in_octant;
    const std::int32_t in_half = x < 0 ? Angle::kHalfTurn - in_quadrant : in_quadrant;
    return y < 0 ? -in_half : in_half;
}

/// The direction of (x, y).
constexpr Angle ratan2(std::int32_t y, std::int32_t x) { return Angle(signed_ratan2(y, x)); }

/// PsyQ's SquareRoot0, which looks at the top 7 or 8 bits only and so can be 0.8% low. Gives 0 for `value` <= 0.
constexpr std::int32_t square_root0(std::int32_t value) {
    if (value <= 0) {
        return 0;
    }
    // MIPS I cannot count leading zeros, so this halves the search for the top pair of bits.
    auto normalized = static_cast<std::uint32_t>(value);
    int exponent = 15;
#pragma GCC unroll 4
    for (int shift = 16; shift >= 2; shift /= 2) {
        if (normalized >> (32 - shift) == 0) {
            normalized <<= shift;
            exponent -= shift / 2;
        }
    }
    return detail::kSquareRoot[(normalized >> 24) - 64] << exponent >> 12;
}

}  // namespace psx::gte
