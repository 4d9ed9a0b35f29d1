// Scalars with 12 fraction bits, for arithmetic that rounds as the GTE does.
//
//     const Fixed speed = Fixed(3) + Fixed::ratio(1, 2);
//     const std::int32_t step = (speed * Fixed::from_raw(rsin(heading))).floor();
#pragma once

#include <compare>
#include <cstdint>

#include <psxworld/gte/types.hpp>

namespace psx::gte {

/// A signed number of 4096ths held in `Raw`. Every operation wraps to that width. Products round down, as the GTE's do;
/// quotients round toward zero, and the divisor must not be zero.
template <class Raw>
class FixedPoint {
public:
    constexpr FixedPoint() = default;
    constexpr explicit FixedPoint(std::int32_t whole) : raw_(static_cast<Raw>(whole << 12)) {}

    /// Widening is implicit. Narrowing keeps the low bits, and has to be asked for.
    template <class Other>
    constexpr explicit(sizeof(Other) > sizeof(Raw)) FixedPoint(FixedPoint<Other> other)
        : raw_(static_cast<Raw>(other.raw())) {}

    static constexpr FixedPoint from_raw(std::int64_t raw) {
        FixedPoint value;
        value.raw_ = static_cast<Raw>(raw);
        return value;
    }

    /// A 64-bit division: slow on the console, unless it is worked out at compile time.
    static constexpr FixedPoint ratio(std::int32_t numerator, std::int32_t denominator) {
        return from_raw(std::int64_t{numerator} * kOne / denominator);
    }

    constexpr Raw raw() const { return raw_; }
    constexpr std::int32_t floor() const { return raw_ >> 12; }
    /// To the nearest whole number; halves go up.
    constexpr std::int32_t round() const { return ((raw_ >> 11) + 1) >> 1; }

    friend constexpr FixedPoint operator-(FixedPoint a) { return from_raw(-a.wide()); }
    friend constexpr FixedPoint operator+(FixedPoint a, FixedPoint b) { return from_raw(a.wide() + b.raw_); }
    friend constexpr FixedPoint operator-(FixedPoint a, FixedPoint b) { return from_raw(a.wide() - b.raw_); }
    friend constexpr FixedPoint operator*(FixedPoint a, FixedPoint b) { return from_raw(a.wide() * b.raw_ >> 12); }
    friend constexpr FixedPoint operator*(FixedPoint a, std::int32_t b) { return from_raw(a.wide() * b); }
    friend constexpr FixedPoint operator/(FixedPoint a, FixedPoint b) { return ratio(a.raw_, b.raw_); }
    constexpr FixedPoint& operator+=(FixedPoint other) { return *this = *this + other; }
    constexpr FixedPoint& operator-=(FixedPoint other) { return *this = *this - other; }
    constexpr FixedPoint& operator*=(FixedPoint other) { return *this = *this * other; }
    friend constexpr bool operator==(FixedPoint a, FixedPoint b) { return a.raw_ == b.raw_; }
    friend constexpr std::strong_ordering operator<=>(FixedPoint a, FixedPoint b) { return a.raw_ <=> b.raw_; }

private:
    constexpr std::int64_t wide() const { return raw_; }

    Raw raw_ = 0;
};

/// 20.12: positions, speeds and sums.
using Fixed = FixedPoint<std::int32_t>;
/// 4.12: matrix elements, normals and blend factors.
using ShortFixed = FixedPoint<std::int16_t>;

}  // namespace psx::gte
