#include "tests/world/script/director_fixture.hpp"

namespace psx::world {
namespace {

/// Two lines with a station each. The player waits on a platform that the script calls `station`.
struct Railway : DirectorFixture {
    Railway(int station, std::uint32_t gil)
        : DirectorFixture("section stations\nscript a\nstation " + std::to_string(station) + R"(
                end
                text 0 = "North"
                text 4 = "Off at 0?"
                text 5 = "Off at 1?"
                text 7 = "Back?"
                text 8 = "Line 0?"
                text 9 = "Line 1?"
                text 10 = "Too poor")") {
        world.lay_rail({0, 8000}, 24, 1024, 12);
        world.lay_rail({0, 9000}, 24, 1024, 12);
        world.paint(0, 0, {kTrigger});
        world.data.station_exits = kExits;
        start.save.train_flags = 0;
        start.save.gil = gil;
        start.vehicle = 1;
    }

    std::string next_question() {
        world.run_until([&] { return !is_open(state.windows, 0); });
        world.run_until([&] { return is_open(state.windows, 0); });
        return shown(0).substr(0, shown(0).find('\n'));
    }

    static constexpr std::array<LandingPoint, 3> kExits = {{{12000, 6000}, {23000, 6000}, {12000, 11000}}};
};

}  // namespace

TEST_CASE("a train waits for the answer, takes the fare, and carries the player to its field") {
    const auto [station, question, code, context, entrance] =
        GENERATE(std::tuple{0, "Line 0?", 16, TravelState::kOnTrain0, 53},
                 std::tuple{2, "Line 1?", 21, TravelState::kOnTrain1, 52});
    Railway game(station, 3000);
    game.enter();
    CHECK(game.next_question() == question);
    CHECK(game.shown(window::kStationName) == (station == 0 ? "North" : "Station"));
    game.world.run(100, button::kLeft);
    CHECK((game.state.context == TravelState::kHeld && game.state.player.position == kMiddle));
    CHECK(game.state.trains.lines[station / 2].speed == 0);
    game.choose(0);
    game.world.run(1);
    CHECK((game.state.context == context && game.state.player.vehicle == code && game.state.save.gil == 0));
    game.world.run_until([&] { return game.director.phase == Phase::kField; });
    CHECK(game.director.entrance == entrance);
    game.choose(0);
    CHECK((game.state.player.vehicle == 1 && game.state.context == TravelState::kFree));
}

TEST_CASE("a train leaves without one who says no or cannot pay") {
    const int answer = GENERATE(0, 1);
    Railway game(0, answer == 0 ? 2999 : 3000);
    game.enter();
    game.next_question();
    game.choose(answer);
    game.world.run(5);
    CHECK(game.shown(9) == (answer == 0 ? "Too poor" : ""));
    CHECK((game.state.context == TravelState::kFree && game.state.player.vehicle == 1));
    CHECK(game.state.save.gil == game.start.save.gil);
    CHECK(game.state.trains.lines[0].speed > 0);
    CHECK(game.next_question() == "Back?");
}

TEST_CASE("a rider is asked at each station, and gets off at its exit") {
    Railway game(1, 3000);
    game.enter();
    CHECK(game.next_question() == "Back?");
    game.choose(0);
    CHECK(game.next_question() == "Off at 0?");
    game.choose(1);
    CHECK(game.next_question() == "Off at 0?");
    game.choose(0);
    game.world.run(2);
    CHECK(game.state.player.position == Position{12000, 6000, 0});
    CHECK(game.state.player.heading == Angle());
    // The focus is still easing over from the train.
    CHECK(game.state.camera.focus.y > 6100);
    CHECK((game.state.player.vehicle == 1 && game.state.context == TravelState::kFree));
}

TEST_CASE("when the story holds the trains, a rider is put off at the terminus unasked") {
    Railway game(0, 3000);
    game.start.save.train_flags = kTrainsHeld;
    game.enter();
    game.next_question();
    game.choose(0);
    game.world.run(1);
    game.world.run_until([&] { return game.state.context == TravelState::kFree; });
    CHECK(game.state.player.position == Position{23000, 6000, 0});
    CHECK(game.world.events.empty());
}

TEST_CASE("the fuel window shows what is left, for 30 frames of driving") {
    DirectorFixture game;
    game.start.vehicle = vehicle::kCar;
    game.start.save.items[3] = {kFuelItem, 6};
    game.start.save.world.odometer = 0x20000;
    game.enter();
    game.world.run(50);
    CHECK(game.shown(window::kFuel) == "Fuel: 5");
    CHECK(game.world.run_until([&] { return !is_open(game.state.windows, window::kFuel); }, button::kSquare) == 30);
    game.state.save.items[3].count = 1;
    game.state.save.world.odometer = 0x20000;
    game.world.run(1);
    CHECK(game.shown(window::kFuel) == "The tank is empty.");
}

}  // namespace psx::world
