#include "tools/writers/wmset.hpp"
#include "world/data/script_instruction.hpp"
#include "world/draw/globe.hpp"
#include "world/sim/windows/windows.hpp"

#include "tests/world/picture/render_fixture.hpp"

namespace psx::world {
namespace {

std::vector<Drawn> map_commands(RenderFixture& fixture, std::uint8_t code) {
    fixture.shoot();
    std::vector<Drawn> found = fixture.drawn(PacketOrigin::Kind::kMap);
    std::erase_if(found, [code](const Drawn& each) { return each.code() != code; });
    return found;
}

/// Entrance 1 is in the segment of square (72, 48), and has a name; entrance 2 has no script; entrance 0 has no name.
struct Chart {
    Chart() {
        const auto word = [](Op op, int argument = 0) { return static_cast<std::uint32_t>(op) | argument << 16; };
        const auto script = [&word](int segment, int entrance) {
            return writers::record_section(std::array{word(Op::kGuard), word(Op::kSegment, segment), word(Op::kBody),
                                                      word(Op::kField, entrance), word(Op::kEndList),
                                                      word(Op::kEndScript)});
        };
        scripts = writers::list_section({script(Square{72, 48}.segment(), 1), script(Square{20, 20}.segment(), 0)});
        names = writers::list_section({{0}, {0x45, 0}, {0x46, 0}});
        fixture.data.sections[static_cast<std::size_t>(Section::kEntranceScripts)] = scripts;
        fixture.data.place_names = OffsetList(names);
        fixture.data.destinations = kDestinations;
        fixture.set_picture(picture::kMapCursor, fixture.plain_picture({{880, 160}, {6, 15}}, {976, 224}, kBlue));
    }

    void open(std::uint8_t vehicle) {
        fixture.save.world.map_mode = map_mode::kSmall;
        fixture.start(vehicle, kMapMiddle.at_altitude(-1000));
        fixture.tap(button::kSelect);
        REQUIRE(fixture.state.context == TravelState::kFullMap);
    }

    static constexpr std::array<Destination, 3> kDestinations = {
        {{40, 40, 0}, {100, 100, 2}, {146, 98, 1, 0, 19000, -3000}}};
    writers::Bytes scripts, names;
    RenderFixture fixture;
};

TEST_CASE("Select goes through the globe, the small map and the full map") {
    RenderFixture fixture;
    fixture.start();
    std::vector<std::pair<int, TravelState>> seen;
    for (int i = 0; i < 4; ++i) {
        fixture.tap(button::kSelect);
        seen.emplace_back(fixture.state.save.world.map_mode, fixture.state.context);
    }
    CHECK(seen ==
          decltype(seen){
              {1, TravelState::kFree}, {2, TravelState::kFree}, {3, TravelState::kFullMap}, {0, TravelState::kFree}});
}

TEST_CASE("the engine's windows block Select, and a script's window or a flight skips the full map") {
    RenderFixture fixture;
    fixture.save.world.map_mode = map_mode::kSmall;
    fixture.start(vehicle::kRagnarok);
    State& state = fixture.state;
    int expected = map_mode::kHidden;
    SECTION("a notice") {
        show_window(state.windows, fixture.data, window::kNotice, Message::text(1));
        expected = map_mode::kSmall;
    }
    SECTION("held") {
        state.context = TravelState::kHeld;
        expected = map_mode::kSmall;
    }
    SECTION("a script's window") {
        show_window(state.windows, fixture.data, window::kFirstForScripts, Message::text(1));
    }
    SECTION("the autopilot") {
        state.context = TravelState::kAutopilot;
        state.autopilot.target = {90000, 0, 0};
    }
    fixture.tap(button::kSelect);
    CHECK(state.save.world.map_mode == expected);
}

TEST_CASE("the globe is 25 quads and 12 triangles round the player's texel") {
    CHECK(globe_gray({268, 187}) == 207);
    CHECK(globe_gray({252, 143}) == 23);

    RenderFixture fixture;
    fixture.save.world.map_mode = map_mode::kGlobe;
    fixture.start();
    CHECK(map_commands(fixture, 0x34).size() == 12);
    const std::vector<Drawn> quads = map_commands(fixture, 0x3C);
    REQUIRE(quads.size() == 25);
    const auto middle = quads[12].as<packets::GouraudTexturedQuad>();
    CHECK(middle.point0 == packets::Point(252, 173));
    CHECK(middle.point3 == packets::Point(268, 187));
    CHECK(middle.uv0 == packets::Uv(129 - 8, 97 - 8));
    CHECK(middle.uv3 == packets::Uv(129 + 8, 97 + 8));
    CHECK(middle.color3.g == 207);
    CHECK(middle.page.bits == 12);
    CHECK(middle.clut == packets::Clut::at({832, 233}));
}

TEST_CASE("the globe's quads are cut where the map wraps") {
    RenderFixture fixture;
    fixture.save.world.map_mode = map_mode::kGlobe;
    fixture.start(vehicle::kFoot, {-131072 + 3 * 1024, 0, 0});
    const std::vector<Drawn> quads = map_commands(fixture, 0x3C);
    // The middle column's seven quads run from texel 251 to 11.
    REQUIRE(quads.size() == 25 + 7);
    // The packets that are made first are drawn last.
    const auto before = quads[31].as<packets::GouraudTexturedQuad>(),
               after = quads[30].as<packets::GouraudTexturedQuad>();
    CHECK(std::array<int, 4>{before.uv0.u, before.uv1.u, after.uv0.u, after.uv1.u} == std::array{251, 255, 0, 11});
    CHECK(std::array<int, 4>{before.point0.x, before.point1.x, after.point0.x, after.point1.x} ==
          std::array{252, 256, 256, 268});
    CHECK(map_commands(fixture, 0x34).back().as<packets::GouraudTexturedTriangle>().uv1.u == 256 + 3 - 32);
}

TEST_CASE("the small map is see-through, and its pointers turn with the camera and the player") {
    RenderFixture fixture;
    fixture.save.world.map_mode = map_mode::kSmall;
    fixture.start(vehicle::kFoot, kMapMiddle, 1536);
    fixture.state.player.heading = Angle(0);
    fixture.state.scenery.counters.clock = 4;
    const std::vector<Drawn> blended = map_commands(fixture, 0x2E);
    REQUIRE(blended.size() == 2);
    const auto map = blended[0].as<packets::TexturedQuad>(), cone = blended[1].as<packets::TexturedQuad>();
    CHECK(map.point0 == packets::Point(186, 124));
    CHECK(map.point3 == packets::Point(314, 220));
    CHECK(map.uv3 == packets::Uv(255, 191));
    CHECK(map.clut == packets::Clut::at({832, 234}));

    const packets::Point at(186 + 64, 124 + 48);
    CHECK(cone.page.bits == 45);
    CHECK(cone.point0 == packets::Point(at.x - 1, at.y - 1));
    CHECK(cone.point3 == packets::Point(at.x + 14, at.y + 14));
    CHECK(cone.uv0 == packets::Uv(240, 112));
    const auto needle = map_commands(fixture, 0x2C).at(0).as<packets::TexturedQuad>();
    CHECK(needle.point0 == packets::Point(at.x + 8, at.y - 13));
    CHECK(needle.uv3 == packets::Uv(207, 159));
    CHECK(needle.color.r == 64 + 48);

    fixture.state.context = TravelState::kOnTrain0;
    CHECK(map_commands(fixture, 0x2C).empty());
}

TEST_CASE("the full map hides the world, and marks the places that the story offers and the vehicles") {
    Chart chart;
    chart.open(vehicle::kFoot);
    RenderFixture& fixture = chart.fixture;
    fixture.put(model::kRagnarok, Square{10, 20}.corner());
    fixture.state.frame = 34;
    const std::vector<Drawn> marks = map_commands(fixture, 0x60);
    CHECK(fixture.drawn(PacketOrigin::Kind::kTerrain).empty());
    CHECK(pixel_at(fixture.shoot(), 0, 0) == 0);
    REQUIRE(marks.size() == 2);
    CHECK(marks[0].as<packets::Tile>().corner == packets::Point(32 + 146, 16 + 98));
    CHECK(marks[0].words[0] == 0x6000C8C8);
    CHECK(marks[1].as<packets::Tile>().corner == packets::Point(32 + 20, 16 + 40));
    CHECK(marks[1].as<packets::Tile>().color.r == 112);
    CHECK(map_commands(fixture, 0x2C).at(0).as<packets::TexturedQuad>().point3 == packets::Point(288, 208));
    CHECK(map_commands(fixture, 0x64).at(0).as<packets::Sprite>().corner == packets::Point(32 + 128 - 24, 16 + 96 - 2));
}

TEST_CASE("the cursor moves two squares a frame, wraps, and at rest snaps to a marker and names it") {
    Chart chart;
    chart.open(vehicle::kFoot);
    RenderFixture& fixture = chart.fixture;
    const MapState& map = fixture.state.map;
    fixture.run(48, button::kUp);
    CHECK(map.cursor == Square{64, 48});
    fixture.run(2, button::kRight);
    fixture.run(1);
    CHECK(map.cursor == Square{68, 48});
    CHECK_FALSE(is_open(fixture.state.windows, window::kPlaceLabel));
    fixture.run(1, button::kRight);
    fixture.run(1);
    CHECK(map.cursor == Square{73, 49});
    CHECK(fixture.state.windows.slots[window::kPlaceLabel].message == Message::place_name(1));
    CHECK(is_open(fixture.state.windows, window::kPlaceLabel));
    CHECK(fixture.state.player.position.square() == Square{64, 48});

    fixture.tap(button::kCross);
    CHECK_FALSE(map.asking);
    fixture.tap(button::kSelect);
    CHECK(fixture.state.context == TravelState::kFree);
    CHECK_FALSE(is_open(fixture.state.windows, window::kPlaceLabel));
}

TEST_CASE("in the Ragnarok, a named place can be flown to") {
    Chart chart;
    chart.open(vehicle::kRagnarok);
    RenderFixture& fixture = chart.fixture;
    fixture.run(3, button::kRight);
    fixture.tap(button::kCross);
    REQUIRE(is_open(fixture.state.windows, window::kNotice));
    fixture.run(30);

    SECTION("no") {
        fixture.tap(button::kDown);
        fixture.tap(button::kCross);
        fixture.run(2);
        CHECK(fixture.state.context == TravelState::kFullMap);
        CHECK(fixture.state.map.cursor == Square{73, 49});
    }
    SECTION("yes") {
        fixture.tap(button::kCross);
        fixture.run(2);
        CHECK(fixture.state.context == TravelState::kAutopilot);
        CHECK(fixture.state.autopilot.target == Position{19000, 3000, 0});
        CHECK(fixture.state.save.world.map_mode == map_mode::kHidden);
    }
    CHECK_FALSE(is_open(fixture.state.windows, window::kNotice));
}

}  // namespace
}  // namespace psx::world
