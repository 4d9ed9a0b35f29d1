// The map is a torus of 32 x 24 segments, each 4 x 4 squares of 2048 units. Its center is (0, 0).
// [decomp: worldPosToCell, func_800A5DC8]
//
// A Position has map coordinates: x east, y south, and an altitude that is negative upward. A gte::Vector between two
// of them has the engine's axes: x east, y down, z north.
#pragma once

#include <algorithm>
#include <cstdint>

#include <psxworld/gte/trig.hpp>
#include <psxworld/gte/types.hpp>

namespace psx::world {

using gte::Angle;

inline constexpr std::int32_t kSquareSize = 2048;
inline constexpr std::int32_t kMapColumns = 128, kMapRows = 96;
inline constexpr std::int32_t kMapWidth = kMapColumns * kSquareSize, kMapHeight = kMapRows * kSquareSize;

constexpr std::int32_t magnitude(std::int32_t value) { return value < 0 ? -value : value; }

/// `value` moved toward `goal` by at most `step`.
constexpr std::int32_t approach(std::int32_t value, std::int32_t goal, std::int32_t step) {
    return value + std::clamp(goal - value, -step, step);
}

/// Any value, brought into [least, least + period).
constexpr std::int32_t wrap(std::int32_t value, std::int32_t least, std::int32_t period) {
    if (value >= least && value < least + period) {
        return value;
    }
    return ((value % period - least) % period + period) % period + least;
}

/// Turns a difference into the shorter way around a circle of `period`. A difference of exactly half the circle keeps
/// its sign. [decomp: setWorldMapTransVector]
constexpr std::int32_t shorten(std::int32_t difference, std::int32_t period) {
    return difference > period / 2 ? difference - period : difference < -period / 2 ? difference + period : difference;
}

struct Position;

/// A square of the map, which holds one block of terrain. Column 0 is the west, row 0 the north.
struct Square {
    std::uint8_t column = 0, row = 0;

    /// The column and the row wrap around the map.
    static constexpr Square at(std::int32_t column, std::int32_t row) {
        return {static_cast<std::uint8_t>(wrap(column, 0, kMapColumns)),
                static_cast<std::uint8_t>(wrap(row, 0, kMapRows))};
    }

    /// The reverse of segment() and block().
    static constexpr Square in_segment(std::int32_t segment, std::int32_t block = 0) {
        return at(segment % (kMapColumns / 4) * 4 + block % 4, segment / (kMapColumns / 4) * 4 + block / 4);
    }

    constexpr std::int32_t id() const { return column + kMapColumns * row; }
    constexpr std::int32_t segment() const { return column / 4 + kMapColumns / 4 * (row / 4); }
    /// The square's number among the 16 blocks of its segment.
    constexpr std::int32_t block() const { return column % 4 + 4 * (row % 4); }
    /// The north-west corner, which is the origin of the block's vertices.
    constexpr Position corner() const;

    constexpr std::int32_t columns_from(Square other) const { return shorten(column - other.column, kMapColumns); }
    constexpr std::int32_t rows_from(Square other) const { return shorten(row - other.row, kMapRows); }

    constexpr bool operator==(const Square&) const = default;
    static constexpr void visit(auto& self, auto&& field) {
        field("column", self.column);
        field("row", self.row);
    }
};

struct Position {
    std::int32_t x = 0, y = 0, altitude = 0;

    /// Takes any numbers: x and y wrap around the map, and the altitude is clamped to 16 bits.
    static constexpr Position at(std::int32_t x, std::int32_t y, std::int32_t altitude = 0) {
        return {wrap(x, -kMapWidth / 2, kMapWidth), wrap(y, -kMapHeight / 2, kMapHeight),
                std::clamp<std::int32_t>(altitude, INT16_MIN, INT16_MAX)};
    }
    /// Converts a point from the engine's axes.
    static constexpr Position of(const gte::Vector& point) { return at(point.x, -(point.z % kMapHeight), point.y); }

    constexpr Square square() const {
        return {static_cast<std::uint8_t>((x + kMapWidth / 2) >> 11),
                static_cast<std::uint8_t>((y + kMapHeight / 2) >> 11)};
    }
    /// The position in the coordinates of its own square's block: x 0..2047, z -2047..0.
    constexpr gte::Vector local() const { return {x & (kSquareSize - 1), altitude, -(y & (kSquareSize - 1))}; }
    constexpr Position at_altitude(std::int32_t other) const { return at(x, y, other); }

    constexpr Position operator+(const gte::Vector& step) const {
        return at(x + step.x, y - step.z, altitude + step.y);
    }
    /// The shortest vector from `from` to this position, across the seams if need be.
    constexpr gte::Vector operator-(const Position& from) const {
        return {shorten(x - from.x, kMapWidth), altitude - from.altitude, shorten(from.y - y, kMapHeight)};
    }

    constexpr bool operator==(const Position&) const = default;
    static constexpr void visit(auto& self, auto&& field) {
        field("x", self.x);
        field("y", self.y);
        field("altitude", self.altitude);
    }
};

constexpr Position Square::corner() const {
    return {column * kSquareSize - kMapWidth / 2, row * kSquareSize - kMapHeight / 2, 0};
}

/// A rectangle of squares, which may cross the map's seams.
struct SquareBox {
    Square first;
    std::int32_t columns = 0, rows = 0;

    /// Every square that has a point within `reach` of `center` on both axes. [decomp: func_800A1F10]
    static constexpr SquareBox around(const Position& center, std::int32_t reach) {
        const Square first = (center + gte::Vector{-reach, 0, reach}).square();
        const Square last = (center + gte::Vector{reach, 0, -reach}).square();
        return {first, last.columns_from(first) + 1, last.rows_from(first) + 1};
    }

    constexpr Square at(std::int32_t column, std::int32_t row) const {
        return Square::at(first.column + column, first.row + row);
    }
    constexpr bool contains(Square square) const {
        const std::int32_t column = square.columns_from(first);
        const std::int32_t row = square.rows_from(first);
        return column >= 0 && column < columns && row >= 0 && row < rows;
    }
};

/// A level step of `length`. Heading 0 is north and 1024 east.
inline gte::Vector polar(Angle heading, std::int32_t length) {
    return {(length * gte::rsin(heading)) >> 12, 0, (length * gte::rcos(heading)) >> 12};
}

/// `v` turned clockwise as seen from above, rounding down as the GTE does. Its x and z are below 2^18.
inline gte::Vector turned(const gte::Vector& v, Angle by) {
    const std::int32_t sine = gte::rsin(by);
    const std::int32_t cosine = gte::rcos(by);
    return {(cosine * v.x + sine * v.z) >> 12, v.y, (cosine * v.z - sine * v.x) >> 12};
}

inline Angle bearing(const gte::Vector& v) { return gte::ratan2(v.x, v.z); }

/// The length by PsyQ's approximate SquareRoot0. A vector whose square would overflow is scaled down first.
inline std::int32_t length(const gte::Vector& v) {
    const int shift = std::max({magnitude(v.x), magnitude(v.y), magnitude(v.z)}) > 26000 ? 4 : 0;
    const gte::Vector s = {v.x >> shift, v.y >> shift, v.z >> shift};
    return gte::square_root0(s.x * s.x + s.y * s.y + s.z * s.z) << shift;
}

constexpr gte::Vector level(const gte::Vector& v) { return {v.x, 0, v.z}; }

}  // namespace psx::world
