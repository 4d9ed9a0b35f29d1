#include "tests/support/catch.hpp"

#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include <psxworld/gte/fix16.hpp>
#include <psxworld/gte/fixed.hpp>
#include <psxworld/gte/matrix.hpp>
#include <psxworld/gte/trig.hpp>

namespace psx::gte {
namespace {

constexpr std::int32_t kMost = std::numeric_limits<std::int32_t>::max();
constexpr std::int32_t kLeast = std::numeric_limits<std::int32_t>::min();
constexpr double kRadiansPerUnit = std::numbers::pi / 2048;

Matrix any_matrix(std::mt19937& random) {
    Matrix matrix;
    for (auto& row : matrix.rows) {
        for (std::int16_t& element : row) {
            element = static_cast<std::int16_t>(random() % 4 == 0 ? 0x8000 : random());
        }
    }
    return matrix;
}

/// The SDK's own way: each component is split by sign and magnitude at bit 15.
std::int32_t split_product(const std::array<std::int16_t, 3>& row, const std::array<std::int64_t, 3>& v) {
    std::int64_t high = 0;
    std::int64_t low = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        high += row[i] * (v[i] / 32768);
        low += row[i] * (v[i] % 32768);
    }
    return static_cast<std::int32_t>(8 * high + (low >> 12));
}

}  // namespace

TEST_CASE("rsin and rcos are the rounded functions at every angle") {
    for (int units = -4096; units < 8192; ++units) {
        CAPTURE(units);
        REQUIRE(rsin(Angle(units)) == std::lround(4096 * std::sin(units * kRadiansPerUnit)));
        REQUIRE(rcos(Angle(units)) == std::lround(4096 * std::cos(units * kRadiansPerUnit)));
    }
    STATIC_REQUIRE(rsin(Angle(112)) == 700);
    STATIC_REQUIRE(rcos(Angle(3000)) == -451);
}

TEST_CASE("ratan2 gives the SDK's results") {
    constexpr std::array<std::array<int, 3>, 9> kCases{{{0, 0, 0},
                                                        {1, 1, 512},
                                                        {1, 2, 302},
                                                        {2, 1, 722},
                                                        {3, 4, 420},
                                                        {2, 1024, 2},
                                                        {-1, 0, -1024},
                                                        {0, -1, 2048},
                                                        {-22, -23, -1551}}};
    for (const auto& [y, x, angle] : kCases) {
        CHECK(signed_ratan2(y, x) == angle);
        CHECK(ratan2(y, x) == Angle(angle));
    }

    int sum = 0;
    int unlike_rounding = 0;
    for (int i = 0; i <= 1024; ++i) {
        sum += signed_ratan2(i, 1024);
        unlike_rounding += signed_ratan2(i, 1024) != std::lround(std::atan2(i, 1024) / kRadiansPerUnit) ? 1 : 0;
    }
    CHECK(sum == 293382);
    CHECK(unlike_rounding == 189);
}

TEST_CASE("ratan2 stays close to the true angle for arguments of any size") {
    CHECK(signed_ratan2(kLeast, kLeast) == -1536);
    CHECK(signed_ratan2(kMost, 0) == 1024);
    CHECK(signed_ratan2((1 << 21) + 1023, (1 << 21) + 1023) == 512);
    std::mt19937 random(1);
    for (int i = 0; i < 5000; ++i) {
        const auto shift = random() % 28;
        const std::int32_t y = static_cast<std::int32_t>(random()) >> shift;
        const std::int32_t x = static_cast<std::int32_t>(random()) >> shift;
        CAPTURE(y, x);
        REQUIRE(std::abs(signed_ratan2(y, x) - std::atan2(y, x) / kRadiansPerUnit) < 2);
    }
}

TEST_CASE("square_root0 gives the SDK's results") {
    constexpr std::array<std::array<int, 2>, 9> kCases{
        {{-5, 0}, {0, 0}, {3, 1}, {145, 12}, {961, 30}, {4096, 64}, {40000, 199}, {9000000, 2996}, {kMost, 46152}}};
    for (const auto& [value, root] : kCases) {
        CHECK(square_root0(value) == root);
    }

    int sum = 0;
    for (int mantissa = 64; mantissa < 256; ++mantissa) {
        sum += square_root0(mantissa << 18);
    }
    CHECK(sum == 1221191);

    std::mt19937 random(2);
    for (int i = 0; i < 5000; ++i) {
        const auto value = static_cast<std::uint32_t>(random() >> (1 + i % 31) | 1);
        const int zeros = std::countl_zero(value) & ~1;
        const auto entry = static_cast<int>(std::sqrt((value << zeros >> 24) << 18));
        REQUIRE(square_root0(static_cast<std::int32_t>(value)) == entry << ((31 - zeros) >> 1) >> 12);
    }
}

TEST_CASE("rotation matrices round as the SDK's do") {
    constexpr Angles kAngles{Angle(100), Angle(200), Angle(300)};
    CHECK(rot_matrix(kAngles) == Matrix{{{{3498, -1735, 1237}, {1967, 3541, -597}, {-819, 1104, 3859}}}});
    CHECK(rot_matrix_yxz(kAngles) == Matrix{{{{3581, -1565, 1222}, {1797, 3626, -626}, {-844, 1083, 3859}}}});
    STATIC_REQUIRE(rot_matrix({}) == kIdentity);
    STATIC_REQUIRE(rot_matrix_yxz({}) == kIdentity);
}

TEST_CASE("multiply applies its right operand first, and saturates") {
    const Matrix about_x = rot_matrix({.x = Angle(1024)});
    const Matrix about_y = rot_matrix({.y = Angle(1024)});
    CHECK(multiply(about_x, about_y) == Matrix{{{{0, 0, 4096}, {4096, 0, 0}, {0, 4096, 0}}}});
    CHECK(multiply(about_x, transpose(about_x)) == kIdentity);
    const Matrix large{{{{20000, 0, 0}, {0, 0, 20000}, {0, -20000, 0}}}};
    CHECK(multiply(large, large) == Matrix{{{{32767, 0, 0}, {0, -32768, 0}, {0, 0, -32768}}}});
}

TEST_CASE("applying a matrix loses nothing before the shift") {
    std::mt19937 random(3);
    for (int i = 0; i < 2000; ++i) {
        const Matrix matrix = any_matrix(random);
        const auto [x, y, z] = any_matrix(random).rows[0];
        const Vector wide{static_cast<std::int32_t>(random()), static_cast<std::int32_t>(random()) >> 9, z};
        const auto expected = [&matrix](const Vector& v) {
            const std::array<std::int64_t, 3> parts{v.x, v.y, v.z};
            return Vector{split_product(matrix.rows[0], parts), split_product(matrix.rows[1], parts),
                          split_product(matrix.rows[2], parts)};
        };
        REQUIRE(apply_matrix(matrix, {x, y, z}) == expected({x, y, z}));
        REQUIRE(apply_matrix_lv(matrix, wide) == expected(wide));
    }
}

TEST_CASE("angles wrap and turn the short way") {
    CHECK(Angle(-1).units() == 4095);
    CHECK((Angle(4000) + 100).units() == 4);
    CHECK((-Angle(1)).signed_units() == -1);
    CHECK(turn(Angle(10), Angle(4090)) == 16);
    CHECK(turn(Angle(4090), Angle(10)) == -16);
    CHECK(turn(Angle(0), Angle(2048)) == 2048);
}

TEST_CASE("fixed-point products round down, quotients toward zero, and sums wrap") {
    CHECK((Fixed(3) + Fixed::ratio(1, 2)).raw() == 14336);
    CHECK((Fixed::from_raw(-1) * Fixed::ratio(1, 2)).raw() == -1);
    CHECK((Fixed(-1) / Fixed(3)).raw() == -1365);
    CHECK((Fixed(700) * Fixed(700)).floor() == 490000);
    CHECK(Fixed::ratio(-3, 2).floor() == -2);
    CHECK(Fixed::ratio(-3, 2).round() == -1);
    CHECK(Fixed::from_raw(kMost).round() == 524288);
    CHECK((Fixed::from_raw(kMost) + Fixed::from_raw(1)).raw() == kLeast);
    CHECK((-Fixed::from_raw(kLeast)).raw() == kLeast);
    CHECK(ShortFixed(7) + ShortFixed(1) == ShortFixed(-8));
    CHECK(Fixed(ShortFixed(-2)) < Fixed(1));
    STATIC_REQUIRE(std::is_convertible_v<ShortFixed, Fixed>);
    STATIC_REQUIRE_FALSE(std::is_convertible_v<Fixed, ShortFixed>);
}

TEST_CASE("16.16 numbers convert to the nearest and saturate") {
    CHECK(to_fix16(Fixed::ratio(-5, 4)) == -0x14000);
    CHECK(to_fix16(Fixed(40000)) == kMost);
    CHECK(to_fix16(Fixed(-40000)) == kLeast);
    CHECK(fixed_from_fix16(7).raw() == 0);
    CHECK(fixed_from_fix16(8).raw() == 1);
    CHECK(fixed_from_fix16(-9).raw() == -1);
    CHECK(fixed_from_fix16(kMost) == Fixed(32768));
    CHECK(short_fixed_from_fix16(9 << 16).raw() == 32767);
    CHECK(short_fixed_from_fix16(-0x8000).raw() == -2048);
}

}  // namespace psx::gte
