// gte::Gte, on scenes simple enough to work out by hand.
#include "tests/support/catch.hpp"

#include <psxworld/gpu/packets/primitives.hpp>
#include <psxworld/gte/gte.hpp>
#include <psxworld/gte/matrix.hpp>

namespace psx::gte {
namespace {

/// Things at z = 0 appear a quarter of their size.
Gte camera() {
    Gte gte;
    gte.set_screen(160, 120, 256);
    gte.set_rotation(kIdentity);
    gte.set_translation({0, 0, 1024});
    return gte;
}

/// Half-strength red light from +x, green from +y and blue from +z, over an ambient 16.
Gte lamps() {
    Gte gte;
    gte.set_light_matrix(kIdentity);
    gte.set_color_matrix({{{{2048, 0, 0}, {0, 2048, 0}, {0, 0, 2048}}}});
    gte.set_back_color({16, 16, 16});
    gte.set_far_color({200, 100, 0});
    gte.set_color({128, 64, 32, 0x30});
    gte.set_factor(kOne / 2);
    return gte;
}

constexpr ShortVector kAlongX{kOne, 0, 0}, kAlongY{0, kOne, 0}, kAgainstZ{0, 0, -kOne};

}  // namespace

TEST_CASE("the typed GTE projects, winds and sorts") {
    Gte gte = camera();
    CHECK(gte.rtps({400, -200, 0}) == ScreenPoint{260, 70});
    CHECK(gte.depth() == 1024);
    CHECK(gte.mac() == Vector{400, -200, 1024});

    gte.rtpt({0, 0, 0}, {80, 0, 1024}, {0, 40, -512});
    CHECK(gte.screen<0>() == ScreenPoint{160, 120});
    CHECK(gte.screen<1>() == ScreenPoint{170, 120});
    CHECK(gte.screen<2>() == ScreenPoint{160, 140});
    CHECK(gte.nclip() == 200);
    CHECK(gte.avsz3() == (1024 + 2048 + 512) * 0x155 / 4096);
    CHECK(gte.avsz4() == (1024 + 1024 + 2048 + 512) / 16);

    CHECK(gte.nclip(ScreenPoint{0, 0}, ScreenPoint{0, 5}, ScreenPoint{3, 0}) == -15);
    gte.set_depth_scales(kOne, kOne / 2);
    CHECK(gte.avsz3(1, 20, 300) == 321);
    CHECK(gte.avsz4(2, 20, 300, 4000) == 2161);
}

TEST_CASE("projection sets the fog factor and reports what it limited") {
    Gte gte = camera();
    gte.set_depth_cue(-256, 0x1000000);
    gte.rtps({});
    CHECK(gte.factor() == 3072);
    CHECK(gte.flags() == 0);
    CHECK(gte.rtps({8000, 0, 0}).x == 1023);
    CHECK(gte.flags() == (flag::kError | flag::kScreenXSaturated));
    gte.rtps({0, 0, -2000});
    CHECK(gte.depth() == 0);
    CHECK((gte.flags() & flag::kDivideOverflow) != 0);
}

TEST_CASE("the typed GTE does vector arithmetic") {
    Gte gte = camera();
    gte.set_rotation(rot_matrix({.z = Angle(1024)}));
    CHECK(gte.rotate({1, 2, 3}) == Vector{-2, 1, 3});
    CHECK(gte.transform({1, 2, 3}) == Vector{-2, 1, 1027});
    CHECK(gte.sqr<Shift::kNone>({-3, 4, 200}) == Vector{9, 16, 40000});
    CHECK(gte.ir() == ShortVector{9, 16, 32767});
    CHECK(gte.op<Shift::kNone>({1, 2, 3}, {4, 5, 6}) == Vector{-3, 6, -3});
    gte.set_factor(kOne / 4);
    CHECK(gte.gpf({40, -80, 1}) == Vector{10, -20, 0});
    CHECK(gte.gpl({4, 4, 4}) == Vector{11, -19, 1});
    gte.set_far_vector({500, 0, -100});
    CHECK(gte.intpl({100, 100, 100}) == Vector{200, 75, 50});
}

TEST_CASE("the typed GTE lights, tints and fogs") {
    Gte gte = lamps();
    CHECK(gte.ncs(kAlongX) == Color{144, 16, 16, 0x30});
    CHECK(gte.nccs(kAlongX) == Color{72, 4, 2, 0x30});
    CHECK(gte.ncds(kAlongX) == Color{136, 52, 1, 0x30});
    CHECK(gte.cc(kAlongY) == Color{8, 36, 2, 0x30});
    CHECK(gte.cdp(kAlongY) == Color{104, 68, 1, 0x30});
    CHECK(gte.dcpl({kOne, kOne, kOne}) == Color{164, 82, 16, 0x30});

    gte.nct(kAlongX, kAlongY, kAgainstZ);
    CHECK(gte.color<0>() == Color{144, 16, 16, 0x30});
    CHECK(gte.color<1>() == Color{16, 144, 16, 0x30});
    CHECK(gte.color<2>() == Color{16, 16, 16, 0x30});
    gte.ncct(kAlongX, kAlongY, kAgainstZ);
    CHECK(gte.color<1>() == Color{8, 36, 2, 0x30});
    gte.ncdt(kAlongX, kAlongY, kAgainstZ);
    CHECK(gte.color<1>() == Color{104, 68, 1, 0x30});

    CHECK(gte.dpcs({0, 100, 50, 7}) == Color{100, 100, 25, 7});
    gte.dpct({0, 0, 0}, {200, 200, 200}, {100, 0, 2});
    CHECK(gte.color<0>() == Color{100, 50, 0, 7});
    CHECK(gte.color<1>() == Color{200, 150, 100, 7});
    CHECK(gte.color<2>() == Color{150, 50, 1, 7});
}

TEST_CASE("results are stored straight into a GPU packet") {
    gpu::packets::GouraudTriangle triangle;
    Gte gte = camera();
    gte.rtpt({0, 0, 0}, {40, 0, 0}, {0, -520, 0});
    gte.store_screen(triangle.point0, triangle.point1, triangle.point2);
    gte = lamps();
    gte.nct(kAlongX, kAlongY, kAgainstZ);
    gte.store_colors(triangle.color0, triangle.color1, triangle.color2);
    CHECK(std::bit_cast<std::array<std::uint32_t, 6>>(triangle) ==
          std::array<std::uint32_t, 6>{0x30101090, 0x007800A0, 0x30109010, 0x007800AA, 0x30101010, 0xFFF600A0});
}

}  // namespace psx::gte
