#include "world/sim/director/cards.hpp"
#include "world/sim/director/doors.hpp"

#include "tests/world/script/plot.hpp"

namespace psx::world {
namespace {

using EventList = std::vector<Event>;

constexpr const char* kTown = "section entrances\nscript town\nfield 3\nend\n";

std::array<int, 4> transfer_of(const State& state) {
    const Transfer& transfer = state.save.world.transfer;
    return {transfer.mode, transfer.vehicle, transfer.arguments[0], transfer.arguments[1]};
}

void walk_into_town(Plot& plot) {
    plot.yard.paint(1, 0, {kTrigger});
    plot.enter();
    plot.yard.run_until([&] { return plot.director.phase == Phase::kField; }, button::kUp);
}

void open_menu(Plot& plot) {
    plot.yard.tap(button::kCircle);
    plot.yard.run_until([&] { return plot.director.phase == Phase::kMenu; });
}

}  // namespace

TEST_CASE("frame 24 is the first live one, or frame 8 after the menu, and the picture fades in until then") {
    const auto [mode, first_live] = GENERATE(std::pair{EntryMode::kLoaded, 24}, std::pair{EntryMode::kFromField, 24},
                                             std::pair{EntryMode::kFromBattle, 24}, std::pair{EntryMode::kFromMenu, 8});
    Plot plot("script a\nset bit 0 = 1\nend");
    plot.start.mode = mode;
    plot.begin();
    for (int frame = 1; frame <= first_live + 1; ++frame) {
        plot.yard.run(1, button::kUp);
        CHECK(plot.director.fade == first_live + 1 - frame);
        CHECK((plot.state.save.world.bits[0] == 1) == (frame >= first_live));
        CHECK((plot.state.player.moved != 0) == (frame >= first_live));
    }
}

TEST_CASE("an entry from a field uses its landing point, and any other the save") {
    const std::vector<LandingPoint> points = {{}, {5000, -6000, 0, 64, 128}};
    Plot plot;
    plot.yard.data.landing_points = points;
    plot.start = {
        .save = plot.start.save, .mode = EntryMode::kFromField, .vehicle = 0, .landing = 1, .seed_a = 7, .seed_b = 9};
    plot.start.save.world.party = {100, 200, 0, 300};
    plot.start.save.world.garden = {9000, 200, 0, 500};
    plot.start.save.world.transfer.vehicle = vehicle::kGarden;
    const auto pose = [&] {
        plot.begin();
        const Player& player = plot.state.player;
        return std::array<int, 4>{player.position.x, player.heading.units(), plot.state.camera.yaw.units(),
                                  player.vehicle};
    };
    CHECK(pose() == std::array{5000, 1024, 1024, 0});
    CHECK(transfer_of(plot.state) == std::array{0, 0, 1, 255});
    CHECK((plot.state.random_a.index == 7 && plot.state.random_a.offset == 7 && plot.state.random_b.offset == 9));
    plot.start.vehicle = vehicle::kCar;
    CHECK(pose() == std::array{5000, 2048, 1024, 32});
    plot.start.vehicle = vehicle::kFoot;
    plot.start.landing = 62;
    CHECK(pose() == std::array{100, 300, 0, 0});
    plot.start.landing = 2;
    CHECK(pose() == std::array{100, 300, 0, 0});
    CHECK(std::ranges::count(plot.yard.diagnostics, "a field names a landing point that is missing") == 1);
    plot.start = {.save = plot.start.save, .mode = EntryMode::kFromBattle, .landing = 1};
    CHECK(pose() == std::array{9000, 500, 0, 48});
}

TEST_CASE("the story's stage chooses the terrain variants") {
    CHECK(variants_of({.stage = 0}) == 0x11D);
    CHECK(variants_of({.stage = 0x21}) == 0x10D);
    CHECK(variants_of({.world_flags = 0x08, .stage = 2}) == 0x141);
    CHECK(variants_of({.world_flags = 0xF7, .stage = 3}) == 0x100);
    CHECK(variants_of({.stage = 4}) == 0x180);
}

TEST_CASE("a warp saves the world, and its card leads back to just outside") {
    Plot plot(kTown);
    plot.load(Section::kLocations, Code(768, 17));
    plot.start.save.world.vars = {5, 6};
    plot.start.save.world.unknown_word = 0x12345678;
    walk_into_town(plot);
    const SaveData& save = plot.state.save;
    CHECK(plot.yard.events == EventList{{EventKind::kField, 3}});
    CHECK(transfer_of(plot.state) == std::array{1, 0, 3, 255});
    CHECK((save.world.party.x >= 2048 && save.world.party.x == plot.state.player.position.x));
    CHECK(save.world.vars == std::array<std::uint8_t, 2>{5, 0});
    CHECK((save.world.flags == 1 && save.location == 17 && save.world.unknown_word == 0x12345678));

    plot.yard.tap(button::kDown);
    for (const std::uint16_t key :
         {button::kLeft, button::kR1, button::kRight, button::kL2, button::kCross, button::kUp}) {
        plot.yard.tap(key);
    }
    plot.choose(0);
    plot.yard.run(60);
    CHECK(plot.director.phase == Phase::kWorld);
    CHECK((plot.state.player.position.x < 2048 && plot.state.player.position.x > 2000));
    CHECK(save.story == 109);
    CHECK(plot.yard.events.size() == 1);
}

TEST_CASE("a field's choices are offered by story and price, and change the save") {
    const std::vector<FieldChoice> choices = {
        {.entrance = 2},
        {.entrance = 3, .story_from = 11},
        {.entrance = 3, .story_below = 10},
        {.entrance = 3, .gil = -501},
        {.entrance = 3, .story_from = 10, .story_below = 11},
        {.entrance = 3, .story = 40, .gil = -500, .item = 7, .count = 2, .stage = 3, .landing = 0, .vehicle = 49}};
    const std::vector<LandingPoint> points = {{-5000, 0}};
    Code section = {'P', 'W', 'F', 'C', 1, 0, 0, 0};
    writers::put_all(section, writers::record_section(choices));
    Plot plot(kTown);
    plot.load(Section::kFieldChoices, section);
    plot.yard.data.landing_points = points;
    plot.start.save.story = 10;
    plot.start.save.gil = 500;
    walk_into_town(plot);
    CHECK(card_lines(plot.state, plot.yard.data).size() == 2);
    plot.choose(1);
    CHECK((plot.state.save.story == 40 && plot.state.save.gil == 0 && plot.state.variants == 0x100));
    CHECK((plot.state.player.vehicle == vehicle::kChocobo && plot.state.player.position.x == -5000));
    CHECK(plot.yard.events.back() == Event{EventKind::kItem, 7, 2});
}

TEST_CASE("global events come before entrances, and a held player enters nothing") {
    const auto [action, expected] =
        GENERATE(std::pair{"battle 9", EventList{{EventKind::kBattle, 9}}},
                 std::pair{"set context = held", EventList{}}, std::pair{"consume", EventList{{EventKind::kField, 3}}});
    Plot plot(std::string("script a\n") + action + "\nend\n" + kTown);
    plot.yard.paint_all(kTrigger);
    plot.enter();
    plot.yard.run(1, button::kCircle);
    plot.yard.run(20);
    CHECK(plot.yard.events == expected);
}

TEST_CASE("the result of a forced battle is there for scripts on the return") {
    Plot plot(R"(script after when last_battle == 700
                     if won
                         set var 0 = 1
                     else
                         set var 0 = 2
                     end
                 end
                 script fight when moving
                     set bit 3 = 1
                     show 9, 1
                     battle 700
                 end)");
    plot.enter();
    plot.yard.run(1, button::kUp);
    const Position there = plot.state.player.position;
    CHECK(plot.yard.events == EventList{{EventKind::kBattle, 700}});
    CHECK(transfer_of(plot.state) == std::array{3, 0, 700 % 256, 700 / 256});
    CHECK(plot.shown(9).empty());

    const int line = GENERATE(0, 1, 2);
    plot.choose(line);
    if (line == 2) {
        CHECK(plot.director.phase == Phase::kGameOver);
        plot.choose(0);
    } else {
        CHECK(plot.state.random_a.offset == 2 * (24 + 2 + 2 * line));
    }
    plot.yard.run(24);
    CHECK(plot.state.player.position == (line == 2 ? kMiddle : there));
    CHECK(plot.state.save.world.vars[0] == (line + 1) % 3);
    CHECK(plot.state.save.world.bits[0] == (line == 2 ? 0 : 8));
}

TEST_CASE("the menu fades out over 16 blanks, and the world waits under it") {
    Plot plot;
    plot.enter();
    plot.yard.put(90, {5000, 5000});
    plot.yard.run(1, button::kCircle);
    CHECK(transfer_of(plot.state) == std::array{5, 0, 255, 255});
    plot.yard.run(8);
    CHECK((plot.director.fade == 16 && plot.yard.events.empty()));
    plot.yard.run(1);
    CHECK(plot.yard.events == EventList{{EventKind::kMenu}});
    plot.choose(0);
    CHECK(plot.yard.run_until([&] { return plot.director.live(); }) == 8);
    CHECK(plot.state.objects.all().back().model == 90);
}

TEST_CASE("the menu button leads inside the great vehicles, and nowhere in the others") {
    const bool may_land = GENERATE(true, false);
    for (const auto& [code, entrance] :
         {std::pair{vehicle::kRagnarok, 44}, {vehicle::kGarden, 65}, {vehicle::kChocobo, 0}, {33, 0}}) {
        Plot plot;
        plot.yard.paint_all(may_land ? kGrass : kOpenSea);
        plot.start.vehicle = code;
        plot.start.save.world_flags = may_land ? 0x21 : 0x01;
        plot.enter();
        plot.yard.run(1, button::kCircle);
        CHECK(plot.director.phase == (entrance != 0 ? Phase::kField : Phase::kWorld));
        if (entrance != 0) {
            CHECK(transfer_of(plot.state) == std::array<int, 4>{1, code, entrance, 255});
            CHECK(plot.state.save.world_flags == (may_land ? 0x01 : 0x21));
            plot.choose(0);
            CHECK((plot.state.player.vehicle == code && plot.state.player.position.x == kMiddle.x));
        }
    }
}

TEST_CASE("a save and reload goes on exactly as a new run from that save") {
    const std::string source = "script a when moving and random < 9000\ngive 4, 1\nset bit 9 = 1\nend";
    Plot played(source);
    played.start.seed_a = 33;
    played.start.save.gil = 1234;
    played.enter();
    played.yard.run(50, button::kUp);
    const Position there = played.state.player.position;
    open_menu(played);
    played.choose(1);
    CHECK(played.yard.events.back() == Event{EventKind::kSave});
    CHECK(played.state.player.position == there);
    CHECK((played.state.save.gil == 1234 && played.state.save.items[0].item == 4 &&
           played.state.save.world.bits[1] == 2));

    Plot loaded(source);
    loaded.start = {.save = played.director.checkpoint.save, .seed_a = 33};
    loaded.begin();
    for (Plot* plot : {&played, &loaded}) {
        plot->yard.run(80, button::kLeft);
    }
    CHECK(bytes_of(played.state) == bytes_of(loaded.state));
}

TEST_CASE("Start pauses, and the reset chord must be held for two frames") {
    Plot plot;
    plot.enter();
    plot.yard.run(1, button::kStart);
    plot.yard.run(10, button::kUp);
    CHECK((plot.state.player.position == kMiddle && plot.state.frame == 24));
    plot.yard.tap(button::kStart);
    plot.yard.run(1, button::kUp);
    CHECK(plot.state.player.position != kMiddle);
    plot.yard.run(2, 0x94F);
    plot.yard.run(1, 0x90F);
    CHECK(plot.yard.events.empty());
    plot.yard.run(1, 0x90F);
    CHECK(plot.yard.events == EventList{{EventKind::kSoftReset}});
    plot.choose(0);
    CHECK(plot.state.player.position == kMiddle);
}

TEST_CASE("Cross or a step closes the scripts' windows, unless the press is consumed or the player is held") {
    const auto stays = [](const std::string& more, std::uint16_t buttons) {
        Plot plot("script a when not bit 0\nset bit 0 = 1\nshow 12, 1\nshow 3, 1\n" + more + "\nend");
        plot.enter();
        plot.yard.run(1, buttons);
        CHECK(is_open(plot.state.windows, 3));
        return is_open(plot.state.windows, 12);
    };
    CHECK(stays("", button::kSquare));
    CHECK(!stays("", button::kCross));
    CHECK(!stays("", button::kUp));
    CHECK(stays("consume", button::kCross));
    CHECK(stays("set context = held", button::kCross));
}

TEST_CASE("a looping script is reported and the world goes on") {
    Plot plot("script a\nset bit 0 = 1\nagain:\ngoto again\nend");
    plot.enter();
    plot.yard.run(3, button::kUp);
    CHECK(std::ranges::count(plot.yard.diagnostics, "a script loops, or takes too many steps") == 3);
    CHECK((plot.state.player.moved != 0 && plot.state.save.world.bits[0] == 0));
}

}  // namespace psx::world
