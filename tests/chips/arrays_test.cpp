// The calls for arrays against the single commands, which the console captures check.
#include <bit>
#include <random>
#include <vector>

#include <psxworld/gte/gte.hpp>
#include "tests/support/catch.hpp"

namespace psx::gte {
namespace {

/// Numbers of every size, so that both ordinary and saturating results are common.
class SizedNumbers {
public:
    std::int32_t up_to(unsigned bits) {
        return static_cast<std::int32_t>(random_()) >> (32 - bits + random_() % (bits / 2));
    }
    std::int16_t short_number() { return static_cast<std::int16_t>(random_() % 16 == 0 ? INT16_MIN : up_to(16)); }
    Vector vector(unsigned bits) { return {up_to(bits), up_to(bits), up_to(bits)}; }
    Color color() { return std::bit_cast<Color>(static_cast<std::uint32_t>(random_())); }
    Matrix matrix() {
        Matrix matrix;
        for (auto& row : matrix.rows) {
            row = {short_number(), short_number(), short_number()};
        }
        return matrix;
    }

private:
    std::mt19937 random_{17};
};

template <class Result>
bool same_bytes(const std::vector<Result>& a, const std::vector<Result>& b) {
    return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

}  // namespace

TEST_CASE("an array gives what the commands give one by one, with every flag") {
    SizedNumbers numbers;
    std::uint32_t flags_seen = 0;
    for (int round = 0; round < 1500; ++round) {
        const unsigned bits = round % 4 == 0 ? 32 : 17;
        Gte gte;
        gte.set_rotation(numbers.matrix());
        gte.set_light_matrix(numbers.matrix());
        gte.set_color_matrix(numbers.matrix());
        gte.set_translation(numbers.vector(bits));
        gte.set_far_vector(numbers.vector(bits));
        gte.set_back_color(numbers.color());
        gte.set_color(numbers.color());
        gte.set_screen(numbers.short_number(), numbers.short_number(), numbers.short_number());
        gte.set_depth_cue(numbers.short_number(), numbers.up_to(32));
        gte.set_factor(numbers.short_number());
        std::vector<ShortVector> vectors(round % 41);
        for (ShortVector& vector : vectors) {
            vector = {numbers.short_number(), numbers.short_number(), numbers.short_number()};
        }

        using One = Color (Gte::*)(const ShortVector&);
        using All = void (Gte::*)(std::span<const ShortVector>, Lit*);
        for (const auto& [one, all] :
             {std::pair<One, All>(&Gte::ncs, &Gte::ncs_all), std::pair<One, All>(&Gte::nccs, &Gte::nccs_all),
              std::pair<One, All>(&Gte::ncds, &Gte::ncds_all)}) {
            std::vector<Lit> expected, actual(vectors.size());
            for (const ShortVector& normal : vectors) {
                expected.push_back({(gte.*one)(normal), gte.flags()});
                flags_seen |= gte.flags();
            }
            (gte.*all)(vectors, actual.data());
            REQUIRE(same_bytes(actual, expected));
        }
        std::vector<Projected> expected, actual(vectors.size());
        for (const ShortVector& point : vectors) {
            expected.push_back({gte.rtps(point), gte.depth(), gte.factor(), gte.flags()});
            flags_seen |= gte.flags();
        }
        gte.rtps_all(vectors, actual.data());
        REQUIRE(same_bytes(actual, expected));
    }
    CHECK((flags_seen & 0x81FFF000) == 0x81FFF000);
}

TEST_CASE("an array divides as RTPS does at every depth") {
    Gte gte;
    gte.set_rotation({{{{4096, 0, 0}, {0, 4096, 0}, {0, 0, 4096}}}});
    gte.set_translation({0, 0, 0x8000});
    gte.set_depth_cue(1, 0);
    std::vector<ShortVector> points;
    for (int z = INT16_MIN; z <= INT16_MAX; ++z) {
        points.push_back({1021, -509, static_cast<std::int16_t>(z)});
    }
    gte.set_screen(0, 0, GENERATE(1, 320, 30000, 65535));
    std::vector<Projected> expected, actual(points.size());
    for (const ShortVector& point : points) {
        expected.push_back({gte.rtps(point), gte.depth(), gte.factor(), gte.flags()});
    }
    gte.rtps_all(points, actual.data());
    CHECK(same_bytes(actual, expected));
}

}  // namespace psx::gte
