// Building and applying 4.12 matrices, with the rounding of Sony's PsyQ. These run on the CPU and leave the GTE's
// registers alone; gte::Gte is the faster way to put many vectors through one matrix.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <psxworld/gte/trig.hpp>
#include <psxworld/gte/types.hpp>

namespace psx::gte {

namespace detail {

constexpr std::int32_t product(std::int32_t a, std::int32_t b) { return a * b >> 12; }

constexpr std::array<std::int16_t, 3> row_of(std::int32_t a, std::int32_t b, std::int32_t c) {
    return {static_cast<std::int16_t>(a), static_cast<std::int16_t>(b), static_cast<std::int16_t>(c)};
}

/// The row's dot product with 16-bit components, >> 12. The sum needs 33 bits, so each term is shifted by itself and
/// the fractions are carried, which spares a 32-bit CPU the 64-bit additions.
constexpr std::int32_t dot(const std::array<std::int16_t, 3>& row, std::int32_t x, std::int32_t y, std::int32_t z) {
    const std::int32_t a = row[0] * x;
    const std::int32_t b = row[1] * y;
    const std::int32_t c = row[2] * z;
    return (a >> 12) + (b >> 12) + (c >> 12) + (((a & 0xFFF) + (b & 0xFFF) + (c & 0xFFF)) >> 12);
}

constexpr std::int32_t saturate16(std::int32_t value) {
    return value < -0x8000 ? -0x8000 : (value > 0x7FFF ? 0x7FFF : value);
}

}  // namespace detail

/// Rx * Ry * Rz (PsyQ's RotMatrix).
constexpr Matrix rot_matrix(const Angles& angles) {
    using detail::product;
    const std::int32_t sx = rsin(angles.x), sy = rsin(angles.y), sz = rsin(angles.z);
    const std::int32_t cx = rcos(angles.x), cy = rcos(angles.y), cz = rcos(angles.z);
    const std::int32_t t = product(cz, -sy);
    const std::int32_t u = product(sz, -sy);
    return {{detail::row_of(product(cz, cy), product(-sz, cy), sy),
             detail::row_of(product(sz, cx) - product(t, sx), product(cz, cx) + product(u, sx), product(-cy, sx)),
             detail::row_of(product(sz, sx) + product(t, cx), product(cz, sx) - product(u, cx), product(cy, cx))}};
}

/// Ry * Rx * Rz (PsyQ's RotMatrixYXZ).
constexpr Matrix rot_matrix_yxz(const Angles& angles) {
    using detail::product;
    const std::int32_t sx = rsin(angles.x), sy = rsin(angles.y), sz = rsin(angles.z);
    const std::int32_t cx = rcos(angles.x), cy = rcos(angles.y), cz = rcos(angles.z);
    const std::int32_t p = product(sy, sx);
    const std::int32_t q = product(cy, sx);
    return {{detail::row_of(product(cy, cz) + product(p, sz), product(p, cz) - product(cy, sz), product(sy, cx)),
             detail::row_of(product(cx, sz), product(cx, cz), -sx),
             detail::row_of(product(q, sz) - product(sy, cz), product(sy, sz) + product(q, cz), product(cy, cx))}};
}

/// The inverse of a rotation.
constexpr Matrix transpose(const Matrix& matrix) {
    const auto& m = matrix.rows;
    return {{{{m[0][0], m[1][0], m[2][0]}, {m[0][1], m[1][1], m[2][1]}, {m[0][2], m[1][2], m[2][2]}}}};
}

/// a * b, which applies b first. Elements saturate to 16 bits, as when MVMVA works out each column.
constexpr Matrix multiply(const Matrix& a, const Matrix& b) {
    Matrix result;
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t column = 0; column < 3; ++column) {
            result.rows[row][column] = static_cast<std::int16_t>(
                detail::saturate16(detail::dot(a.rows[row], b.rows[0][column], b.rows[1][column], b.rows[2][column])));
        }
    }
    return result;
}

/// matrix * v (PsyQ's ApplyMatrix).
constexpr Vector apply_matrix(const Matrix& matrix, const ShortVector& v) {
    return {detail::dot(matrix.rows[0], v.x, v.y, v.z), detail::dot(matrix.rows[1], v.x, v.y, v.z),
            detail::dot(matrix.rows[2], v.x, v.y, v.z)};
}

/// matrix * v for 32-bit components (PsyQ's ApplyMatrixLV). The result wraps to 32 bits.
constexpr Vector apply_matrix_lv(const Matrix& matrix, const Vector& v) {
    // PsyQ splits each component at bit 15 to fit the GTE. The high part's product is a whole multiple of 4096, so
    // that comes to the same as one wide sum.
    const auto apply = [&v](const std::array<std::int16_t, 3>& row) {
        return static_cast<std::int32_t>(
            (std::int64_t{row[0]} * v.x + std::int64_t{row[1]} * v.y + std::int64_t{row[2]} * v.z) >> 12);
    };
    return {apply(matrix.rows[0]), apply(matrix.rows[1]), apply(matrix.rows[2])};
}

}  // namespace psx::gte
