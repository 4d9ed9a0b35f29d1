// The builder's arithmetic. Lengths are whole map units, and every fraction is a 16.16 fixed-point number computed by
// libfixmath. There is no floating point, so that all machines build the same bytes.
#pragma once

#include <libfixmath/fix16.h>

#include <algorithm>
#include <compare>
#include <cstdint>

namespace psx::demo {

/// A 16.16 fixed-point number.
struct Real {
    fix16_t raw = 0;

    constexpr Real operator-() const { return {-raw}; }
    constexpr Real operator+(Real other) const { return {raw + other.raw}; }
    constexpr Real operator-(Real other) const { return {raw - other.raw}; }
    Real operator*(Real other) const { return {fix16_mul(raw, other.raw)}; }
    Real operator/(Real other) const { return {fix16_div(raw, other.raw)}; }
    constexpr auto operator<=>(const Real&) const = default;
};

/// A literal such as 0.35_r. It is read from its digits, and never passes through a float.
constexpr Real operator""_r(const char* digits) {
    std::int64_t value = 0;
    std::int64_t divisor = 1;
    for (bool past_point = false; *digits != 0; ++digits) {
        if (*digits == '.') {
            past_point = true;
        } else {
            value = 10 * value + (*digits - '0');
            divisor *= past_point ? 10 : 1;
        }
    }
    return {static_cast<fix16_t>((value * 65536 + divisor / 2) / divisor)};
}

inline Real fraction(int numerator, int denominator) { return {fix16_div(numerator, denominator)}; }
inline int scaled(int length, Real by) { return fix16_mul(length, by.raw); }
inline Real root(Real value) { return {fix16_sqrt(value.raw)}; }
inline Real absolute(Real value) { return {fix16_abs(value.raw)}; }
constexpr Real saturate(Real value) { return std::clamp(value, 0_r, 1_r); }

/// Linear interpolation. `part` is clamped to 0..1.
inline int lerp(int from, int to, Real part) { return from + scaled(to - from, saturate(part)); }
inline Real lerp(Real from, Real to, Real part) {
    return part >= 1_r ? to : Real{fix16_lerp16(from.raw, to.raw, static_cast<std::uint16_t>(saturate(part).raw))};
}

/// Rises from 0 where `value` is `from` to 1 where it is `to`, and is level outside them. `to` may be below `from`.
inline Real ramp(int value, int from, int to) {
    return fraction(std::clamp(value, std::min(from, to), std::max(from, to)) - from, to - from);
}
/// Smoothstep: eases 0..1 in and out.
inline Real smooth(Real part) { return part * part * (3_r - part - part); }

int hypotenuse(int a, int b);

/// Angles have 4096 units to the turn, as on the console.
inline constexpr int kFullTurn = 4096, kHalfTurn = kFullTurn / 2, kQuarterTurn = kFullTurn / 4;

Real sine(int angle);
inline Real cosine(int angle) { return sine(angle + kQuarterTurn); }

constexpr int floor_mod(int value, int period) { return (value % period + period) % period; }
constexpr int floor_div(int value, int period) { return (value - floor_mod(value, period)) / period; }

constexpr std::uint32_t hash(int x, int y, int seed) {
    std::uint32_t bits = static_cast<std::uint32_t>(x) * 0x9E3779B1U + static_cast<std::uint32_t>(y) * 0x85EBCA77U +
                         static_cast<std::uint32_t>(seed) * 0xC2B2AE3DU;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 12) * 0x297A2D39U;
    return bits ^ bits >> 15;
}
/// A repeatable random number in 0..1. Each use passes its own `seed`, so that uses do not correlate.
constexpr Real chance(int x, int y, int seed) { return {static_cast<fix16_t>(hash(x, y, seed) & 0xFFFF)}; }
/// The same in -1..1.
constexpr Real scatter(int x, int y, int seed) { return {2 * chance(x, y, seed).raw - 0x10000}; }

/// Gradient noise at one point of a plane that repeats. A feature's `size` is a power of two that divides both periods.
struct Noise {
    int x = 0, y = 0;
    int period_x = 0, period_y = 0;

    /// One layer of noise, in about -1..1.
    Real at(int size, int seed) const;
    /// The sum of `octaves` layers, each half the size and half the strength of the layer before.
    Real layered(int size, int octaves, int seed) const;
    /// Layered noise that is folded into sharp crests, in 0..1.
    Real ridged(int size, int octaves, int seed) const;

    Noise moved(int dx, int dy) const { return {x + dx, y + dy, period_x, period_y}; }
};

}  // namespace psx::demo
