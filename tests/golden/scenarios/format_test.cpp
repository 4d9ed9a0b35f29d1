#include <random>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/file_io.hpp"
#include "platform/runtime/scenario.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

namespace psx::runtime {
namespace {

namespace button = world::button;

Scenario parse(std::string_view text) {
    const std::array<NamedStart, 2> places = {{{"home", {.save = {.gil = 5}}}, {"dock", {.save = {.gil = 7}}}}};
    return parse_scenario(text, "walk.toml", places);
}

/// As version 1 was written.
constexpr std::string_view kVersion1 = R"(version = 1
about = "A drive"
frames = 100
shots = [90, 10, 10]
view = "walk-masks"

[start]
place = "dock"
x = -5
y = 0x10
heading = -1024
vehicle = "car"
rules = "reference"
encounters = false
fuel = 3
bit9 = true
save.world.odometer = 77
"save.items[4].count" = 2

[input]
10-30 = "square"
30-40 = "left left_x=-100"
40 = "left_x=-100"
)";

}  // namespace

TEST_CASE("a version 1 scenario opens whole") {
    const Scenario scenario = parse(kVersion1);
    CHECK(scenario.about == "A drive");
    CHECK(scenario.frames == 100);
    CHECK(scenario.shots == std::vector<std::uint32_t>{10, 90});
    CHECK(scenario.view.terrain == world::TerrainView::kWalkMasks);
    CHECK(start_fields(scenario.start) == std::vector<std::pair<std::string, std::int64_t>>{
                                              {"save.world.odometer", 77},
                                              {"save.world.bits[1]", 2},
                                              {"save.items[0].item", 0xA2},
                                              {"save.items[0].count", 3},
                                              {"save.items[4].count", 2},
                                              {"save.gil", 7},
                                              {"vehicle", 32},
                                              {"placed", 1},
                                              {"position.x", -5},
                                              {"position.y", 16},
                                              {"heading", 3072},
                                              {"rules", 1},
                                              {"encounters", 0},
                                          });
    CHECK(scenario.pads.runs() == std::vector<PadRun>{{10, 29, {button::kSquare}},
                                                      {30, 30, {button::kSquare | button::kLeft, -100}},
                                                      {31, 39, {button::kLeft, -100}},
                                                      {40, 40, {button::kLeft, -128}}});
    CHECK(scenario.pads.at(9) == world::Pad());
    CHECK(scenario.pads.at(41) == world::Pad());
}

TEST_CASE("a scenario that says little starts at the first place and shoots its last frame") {
    const Scenario scenario = parse("[input]\n5-60 = 'up'");
    CHECK(scenario.start.save.gil == 5);
    CHECK(scenario.frames == 60);
    CHECK(scenario.shots == std::vector<std::uint32_t>{60});
}

TEST_CASE("case, spacing, CRLF and a byte order mark change nothing") {
    const test::TempDir folder;
    files::write_file(folder / "typed.toml",
                      "\xEF\xBB\xBF\r\n  Frames=9  \r\n\r\n[ START ]\r\nVehicle = ' CAR '\r\nPlace='Blank'\r\n"
                      "[Input]\r\n\"2 - 4\"\t=\t'Up + LEFT, Left_X = 50'  # go\r\n");
    CHECK(format_scenario(load_scenario(folder / "typed.toml", {})) ==
          format_scenario(
              parse("frames = 9\n[start]\nplace = 'blank'\nvehicle = 32\n[input]\n2-4 = 'up left left_x=50'")));
}

TEST_CASE("a wrong scenario is refused with its line and the cause") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"", "walk.toml: a scenario needs frames"},
        {"frames = ", "walk.toml: line 1, column"},
        {"version = 2", "line 1: this program reads scenarios of version 1"},
        {"frames = 0", "frames must be a frame number from 1 to 10000000"},
        {"frames = 10000001", "from 1 to 10000000"},
        {"frames = 1.5", "frames must be a frame number"},
        {"frames = 5\nFRAMES = 6", "'frames' is given twice"},
        {"frames = 5\nshot = 3", "line 2: 'shot' is not one of"},
        {"frames = 5\nshots = [6]", "line 2: a shot must be a frame number from 1 to 5"},
        {"frames = 5\nview = 'x'", "there is no view 'x'"},
        {"start = 3", "start must be a table"},
        {"[start]\nplace = 'moon'", "line 2: there is no place 'moon': choose from home, dock"},
        {"[start]\nvehicle = 'bus'", "there is no vehicle 'bus'"},
        {"[start]\nstory = 65536", "story needs a whole number from 0 to 65535"},
        {"[start]\nx = 1.5", "x needs a whole number"},
        {"[start]\nbit64 = true", "a start has no setting 'bit64'"},
        {"[input]\n9-3 = 'up'", "the range 9-3 runs backward"},
        {"[input]\n3- = 'up'", "'3-' is not a frame, or a range"},
        {"[input]\nsoon = 'up'", "'soon' must be a frame number"},
        {"[input]\n3 = 'jump'", "line 2: 'jump' is not a button"},
        {"[input]\n3 = 'left_x=128'", "left_x needs a value from -128 to 127"},
        {"[input]\n3 = 4", "an input needs text in quotes"},
        {"shots = " + std::string(5000, '['), "walk.toml: line 1"},
        {"a" + std::string(300, '.') + " = 1", "at most 256 dots"},
    }));
    CHECK_THROWS_AS(parse(text), files::InputError);
    CHECK_THROWS_WITH(parse(text), Catch::Matchers::ContainsSubstring(message));
}

TEST_CASE("any recording is written and read back the same") {
    std::mt19937 random(GENERATE(range(1U, 6U)));
    Scenario scenario = {.about = "\"quoted\" \\ and\nsplit", .view = views()[random() % views().size()].options};
    world::for_each_field(scenario.start, [&](const world::FieldPath*, auto& field) {
        using Field = std::remove_reference_t<decltype(field)>;
        field = static_cast<Field>(static_cast<std::int32_t>(std::is_same_v<Field, bool> ? random() % 2 : random()));
    });
    std::vector<world::Pad> pads;
    for (world::Pad pad; pads.size() < 300;) {
        if (random() % 3 == 0) {
            pad = {static_cast<std::uint16_t>(random()), static_cast<std::int8_t>(random())};
        }
        pads.resize(random() % 20 == 0 ? pads.size() * 9 / 10 : pads.size());
        pads.push_back(pad);
        scenario.pads.record(static_cast<std::uint32_t>(pads.size()), pad);
    }
    scenario.frames = 300;

    const Scenario back = parse(format_scenario(scenario));
    CHECK(back.about == scenario.about);
    CHECK(back.view == scenario.view);
    CHECK(start_fields(back.start) == start_fields(scenario.start));
    CHECK(back.shots.empty());
    for (std::uint32_t frame = 1; frame <= 300; ++frame) {
        REQUIRE(back.pads.at(frame) == pads[frame - 1]);
    }
}

}  // namespace psx::runtime
