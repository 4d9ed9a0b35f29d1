#include "tests/world/script/plot.hpp"

namespace psx::world {
namespace {

/// Two lines with a station each. The player waits on a platform that the script calls `station`.
struct Railway : Plot {
    Railway(int station, std::uint32_t gil)
        : Plot("section stations\nscript a\nstation " + std::to_string(station) + R"(
                end
                text 0 = "North"
                text 4 = "Off at 0?"
                text 5 = "Off at 1?"
                text 7 = "Back?"
                text 8 = "Line 0?"
                text 9 = "Line 1?"
                text 10 = "Too poor")") {
        yard.lay_rail({0, 8000}, 24, 1024, 12);
        yard.lay_rail({0, 9000}, 24, 1024, 12);
        yard.paint(0, 0, {kTrigger});
        yard.data.station_exits = kExits;
        start.save.train_flags = 0;
        start.save.gil = gil;
        start.vehicle = 1;
    }

    std::string next_question() {
        yard.run_until([&] { return !is_open(state.windows, 0); });
        yard.run_until([&] { return is_open(state.windows, 0); });
        return shown(0).substr(0, shown(0).find('\n'));
    }

    static constexpr std::array<LandingPoint, 3> kExits = {{{12000, 6000}, {23000, 6000}, {12000, 11000}}};
};

}  // namespace

TEST_CASE("a train waits for the answer, takes the fare, and carries the player to its field") {
    const auto [station, question, code, context, entrance] =
        GENERATE(std::tuple{0, "Line 0?", 16, TravelState::kOnTrain0, 53},
                 std::tuple{2, "Line 1?", 21, TravelState::kOnTrain1, 52});
    Railway plot(station, 3000);
    plot.enter();
    CHECK(plot.next_question() == question);
    CHECK(plot.shown(window::kStationName) == (station == 0 ? "North" : "Station"));
    plot.yard.run(100, button::kLeft);
    CHECK((plot.state.context == TravelState::kHeld && plot.state.player.position == kMiddle));
    CHECK(plot.state.trains.lines[station / 2].speed == 0);
    plot.choose(0);
    plot.yard.run(1);
    CHECK((plot.state.context == context && plot.state.player.vehicle == code && plot.state.save.gil == 0));
    plot.yard.run_until([&] { return plot.director.phase == Phase::kField; });
    CHECK(plot.director.entrance == entrance);
    plot.choose(0);
    CHECK((plot.state.player.vehicle == 1 && plot.state.context == TravelState::kFree));
}

TEST_CASE("a train leaves without one who says no or cannot pay") {
    const int answer = GENERATE(0, 1);
    Railway plot(0, answer == 0 ? 2999 : 3000);
    plot.enter();
    plot.next_question();
    plot.choose(answer);
    plot.yard.run(5);
    CHECK(plot.shown(9) == (answer == 0 ? "Too poor" : ""));
    CHECK((plot.state.context == TravelState::kFree && plot.state.player.vehicle == 1));
    CHECK(plot.state.save.gil == plot.start.save.gil);
    CHECK(plot.state.trains.lines[0].speed > 0);
    CHECK(plot.next_question() == "Back?");
}

TEST_CASE("a rider is asked at each station, and gets off at its exit") {
    Railway plot(1, 3000);
    plot.enter();
    CHECK(plot.next_question() == "Back?");
    plot.choose(0);
    CHECK(plot.next_question() == "Off at 0?");
    plot.choose(1);
    CHECK(plot.next_question() == "Off at 0?");
    plot.choose(0);
    plot.yard.run(2);
    CHECK(plot.state.player.position == Position{12000, 6000, 0});
    CHECK((plot.state.player.vehicle == 1 && plot.state.context == TravelState::kFree));
}

TEST_CASE("when the story holds the trains, a rider is put off at the terminus unasked") {
    Railway plot(0, 3000);
    plot.start.save.train_flags = kTrainsHeld;
    plot.enter();
    plot.next_question();
    plot.choose(0);
    plot.yard.run(1);
    plot.yard.run_until([&] { return plot.state.context == TravelState::kFree; });
    CHECK(plot.state.player.position == Position{23000, 6000, 0});
    CHECK(plot.yard.events.empty());
}

TEST_CASE("the fuel window shows what is left, for 30 frames of driving") {
    Plot plot;
    plot.start.vehicle = vehicle::kCar;
    plot.start.save.items[3] = {kFuelItem, 6};
    plot.start.save.world.odometer = 0x20000;
    plot.enter();
    plot.yard.run(50);
    CHECK(plot.shown(window::kFuel) == "Fuel: 5");
    CHECK(plot.yard.run_until([&] { return !is_open(plot.state.windows, window::kFuel); }, button::kSquare) == 30);
    plot.state.save.items[3].count = 1;
    plot.state.save.world.odometer = 0x20000;
    plot.yard.run(1);
    CHECK(plot.shown(window::kFuel) == "The tank is empty.");
}

}  // namespace psx::world
