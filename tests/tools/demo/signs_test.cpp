#include "tests/support/catch.hpp"
#include "tests/tools/demo/demo_player.hpp"
#include "tools/demo/layout.hpp"

namespace psx::test {
namespace {

namespace button = world::button;

/// Long enough for any sign's text to be printed.
constexpr int kReadingFrames = 120;

DemoPlayer south_of(const demo::Sign& sign, int east = 0) {
    return DemoPlayer(quiet_start({"", (sign.at + demo::Point{east, 280}).position(), world::Angle(0)}));
}

bool shows_notice(const DemoPlayer& player) {
    return player.state().windows.slots[world::window::kFirstForScripts].open;
}

}  // namespace

TEST_CASE("Cross opens each of the demo's signs, and closes it again") {
    for (const demo::Sign& sign : demo::layout().signs) {
        CAPTURE(sign.name);
        DemoPlayer player = south_of(sign);
        for (const bool open : {true, false, true, false}) {
            player.press(button::kCross);
            player.wait(kReadingFrames);
            CHECK(shows_notice(player) == open);
        }
    }
}

TEST_CASE("Select reaches the full map while a sign is being read") {
    const int frames_read = GENERATE(2, 120);
    DemoPlayer player(quiet_start("sign"));
    player.press(button::kCross);
    player.wait(frames_read);
    REQUIRE(shows_notice(player));
    for (int press = 0; press < 3; ++press) {
        player.press(button::kSelect);
    }
    CHECK(player.state().context == world::TravelState::kFullMap);
}

TEST_CASE("a walker goes around each of the demo's signs, neither stopping at it nor passing through it") {
    for (const demo::Sign& sign : demo::layout().signs) {
        for (const int east : {-70, -30, 0, 40, 70}) {
            CAPTURE(sign.name, east);
            DemoPlayer player = south_of(sign, east);
            int nearest = INT32_MAX;
            for (int frame = 0; frame < 24; ++frame) {
                player.hold(button::kUp, 1);
                nearest =
                    std::min(nearest, world::length(world::level(player.state().player.position - sign.at.position())));
            }
            CHECK(player.state().player.position.y < sign.at.y - 100);
            CHECK(nearest > 50);
        }
    }
}

}  // namespace psx::test
