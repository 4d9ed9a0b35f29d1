// The console's number formats: angles, vectors, matrices, screen points and colors.
#pragma once

#include <array>
#include <compare>
#include <cstdint>

namespace psx::gte {

/// 1.0 with 12 fraction bits.
inline constexpr std::int32_t kOne = 4096;

/// A direction, 4096 to the turn. It always wraps into 0..4095.
class Angle {
public:
    static constexpr std::int32_t kTurn = 4096;
    static constexpr std::int32_t kHalfTurn = 2048;
    static constexpr std::int32_t kQuarterTurn = 1024;

    constexpr Angle() = default;
    constexpr explicit Angle(std::int32_t units) : units_(static_cast<std::uint16_t>(units & (kTurn - 1))) {}

    /// In 0..4095.
    constexpr std::int32_t units() const { return units_; }
    /// In -2047..2048.
    constexpr std::int32_t signed_units() const { return units_ > kHalfTurn ? units_ - kTurn : units_; }

    constexpr Angle operator-() const { return Angle(-units_); }
    constexpr Angle operator+(Angle other) const { return Angle(units_ + other.units_); }
    constexpr Angle operator-(Angle other) const { return Angle(units_ - other.units_); }
    constexpr Angle operator+(std::int32_t units) const { return *this + Angle(units); }
    constexpr Angle operator-(std::int32_t units) const { return *this - Angle(units); }
    constexpr Angle& operator+=(std::int32_t units) { return *this = *this + units; }
    constexpr Angle& operator-=(std::int32_t units) { return *this = *this - units; }
    constexpr bool operator==(const Angle&) const = default;

private:
    std::uint16_t units_ = 0;
};

/// The short way from `from` to `to`, in -2047..2048.
constexpr std::int32_t turn(Angle to, Angle from) { return (to - from).signed_units(); }

/// Rotations about the three axes.
struct Angles {
    Angle x, y, z;
    constexpr bool operator==(const Angles&) const = default;
};

/// Three 16-bit components in the layout that the GTE loads with two words (PsyQ's SVECTOR).
struct alignas(4) ShortVector {
    std::int16_t x = 0, y = 0, z = 0;
    std::int16_t padding = 0;
    constexpr bool operator==(const ShortVector& other) const { return x == other.x && y == other.y && z == other.z; }
};
static_assert(sizeof(ShortVector) == 8);

/// Three 32-bit components (PsyQ's VECTOR).
struct Vector {
    std::int32_t x = 0, y = 0, z = 0;

    constexpr Vector operator-() const { return {-x, -y, -z}; }
    constexpr Vector operator+(const Vector& other) const { return {x + other.x, y + other.y, z + other.z}; }
    constexpr Vector operator-(const Vector& other) const { return {x - other.x, y - other.y, z - other.z}; }
    constexpr bool operator==(const Vector&) const = default;
};

constexpr Vector widen(const ShortVector& v) { return {v.x, v.y, v.z}; }

/// Keeps the low 16 bits of each component.
constexpr ShortVector narrow(const Vector& v) {
    return {static_cast<std::int16_t>(v.x), static_cast<std::int16_t>(v.y), static_cast<std::int16_t>(v.z)};
}

/// Three rows of 4.12 numbers, in the layout of the GTE's five matrix registers.
struct alignas(4) Matrix {
    std::array<std::array<std::int16_t, 3>, 3> rows{};
    std::int16_t padding = 0;
    constexpr bool operator==(const Matrix& other) const { return rows == other.rows; }
};
static_assert(sizeof(Matrix) == 20);

inline constexpr Matrix kIdentity{{{{kOne, 0, 0}, {0, kOne, 0}, {0, 0, kOne}}}};

/// A projected point, in the layout of the SXY registers and of a GPU packet's vertex.
struct alignas(4) ScreenPoint {
    std::int16_t x = 0, y = 0;
    constexpr bool operator==(const ScreenPoint&) const = default;
};

/// A color in the layout of RGBC and of a GPU packet's color word. The GTE copies `code` from its input color to its
/// results, so a result can be stored over a packet's command word.
struct alignas(4) Color {
    std::uint8_t r = 0, g = 0, b = 0;
    std::uint8_t code = 0;
    constexpr bool operator==(const Color&) const = default;
};

/// What RTPS gives for one point of an array.
struct Projected {
    ScreenPoint point;
    std::int32_t depth = 0;   ///< SZ3
    std::int32_t factor = 0;  ///< IR0, the depth cue
    std::uint32_t flags = 0;
};

/// What NCS, NCCS or NCDS gives for one normal of an array.
struct Lit {
    Color color;
    std::uint32_t flags = 0;
};

}  // namespace psx::gte
