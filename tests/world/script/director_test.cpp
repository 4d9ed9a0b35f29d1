#include "world/sim/director/placeholder_screens.hpp"
#include "world/sim/director/transitions.hpp"

#include "tests/world/script/director_fixture.hpp"

namespace psx::world {
namespace {

using EventList = std::vector<Event>;

constexpr const char* kTown = "section entrances\nscript town\nfield 3\nend\n";

std::array<int, 4> transfer_of(const State& state) {
    const Transfer& transfer = state.save.world.transfer;
    return {transfer.mode, transfer.vehicle, transfer.arguments[0], transfer.arguments[1]};
}

void walk_into_town(DirectorFixture& game) {
    game.world.paint(1, 0, {kTrigger});
    game.enter();
    game.world.run_until([&] { return game.director.phase == Phase::kField; }, button::kUp);
}

void open_menu(DirectorFixture& game) {
    game.world.tap(button::kCircle);
    game.world.run_until([&] { return game.director.phase == Phase::kMenu; });
}

}  // namespace

TEST_CASE("frame 24 is the first live one, or frame 8 after the menu, and the picture fades in until then") {
    const auto [mode, first_live] = GENERATE(std::pair{EntryMode::kLoaded, 24}, std::pair{EntryMode::kFromField, 24},
                                             std::pair{EntryMode::kFromBattle, 24}, std::pair{EntryMode::kFromMenu, 8});
    DirectorFixture game("script a\nset bit 0 = 1\nend");
    game.start.mode = mode;
    game.begin();
    for (int frame = 1; frame <= first_live + 1; ++frame) {
        game.world.run(1, button::kUp);
        CHECK(game.director.fade == first_live + 1 - frame);
        CHECK((game.state.save.world.bits[0] == 1) == (frame >= first_live));
        CHECK((game.state.player.moved != 0) == (frame >= first_live));
    }
}

TEST_CASE("an entry from a field uses its landing point, and any other the save") {
    const std::vector<LandingPoint> points = {{}, {5000, -6000, 0, 64, 128}};
    DirectorFixture game;
    game.world.data.landing_points = points;
    game.start = {
        .save = game.start.save, .mode = EntryMode::kFromField, .vehicle = 0, .landing = 1, .seed_a = 7, .seed_b = 9};
    game.start.save.world.party = {100, 200, 0, 300};
    game.start.save.world.garden = {9000, 200, 0, 500};
    game.start.save.world.transfer.vehicle = vehicle::kGarden;
    const auto pose = [&] {
        game.begin();
        const Player& player = game.state.player;
        return std::array<int, 4>{player.position.x, player.heading.units(), game.state.camera.yaw.units(),
                                  player.vehicle};
    };
    CHECK(pose() == std::array{5000, 2048, 1024, 0});
    CHECK(transfer_of(game.state) == std::array{0, 0, 1, 255});
    CHECK((game.state.random_a.index == 7 && game.state.random_a.offset == 7 && game.state.random_b.offset == 9));
    game.start.vehicle = vehicle::kCar;
    CHECK(pose() == std::array{5000, 2048, 1024, 32});
    game.start.vehicle = vehicle::kFoot;
    game.start.landing = 62;
    CHECK(pose() == std::array{100, 300, 0, 0});
    game.start.landing = 2;
    CHECK(pose() == std::array{100, 300, 0, 0});
    CHECK(std::ranges::count(game.world.diagnostics, "a field names a landing point that is missing") == 1);
    game.start = {.save = game.start.save, .mode = EntryMode::kFromBattle, .landing = 1};
    CHECK(pose() == std::array{9000, 500, 0, 48});
}

TEST_CASE("a landing point's altitude is taken as it is, unless the party could never move from there") {
    const auto [given, taken] =
        GENERATE(std::pair<std::int16_t, int>{-199, -199}, std::pair<std::int16_t, int>{-200, 0});
    const std::vector<LandingPoint> points = {{500, 600, given}};
    DirectorFixture game;
    game.world.data.landing_points = points;
    game.start = {.save = game.start.save, .mode = EntryMode::kFromField, .landing = 0};
    game.begin();
    CHECK(game.state.player.position.altitude == taken);
    game.world.run(1);
    CHECK(game.state.player.position.altitude == 0);
}

TEST_CASE("the story's stage chooses the terrain variants") {
    CHECK(variants_of({.stage = 0}) == 0x11D);
    CHECK(variants_of({.stage = 0x21}) == 0x10D);
    CHECK(variants_of({.world_flags = 0x08, .stage = 2}) == 0x141);
    CHECK(variants_of({.world_flags = 0xF7, .stage = 3}) == 0x100);
    CHECK(variants_of({.stage = 4}) == 0x180);
}

TEST_CASE("a warp saves the world, and its placeholder screen leads back to just outside") {
    DirectorFixture game(kTown);
    game.load(Section::kLocations, Code(768, 17));
    game.start.save.world.vars = {5, 6};
    game.start.save.world.unknown_word = 0x12345678;
    walk_into_town(game);
    const SaveData& save = game.state.save;
    CHECK(game.world.events == EventList{{EventKind::kField, 3}});
    CHECK(transfer_of(game.state) == std::array{0, 0, 255, 255});
    CHECK((save.world.party.x >= 2048 && save.world.party.x == game.state.player.position.x));
    CHECK(save.world.vars == std::array<std::uint8_t, 2>{5, 0});
    CHECK((save.world.flags == 1 && save.location == 17 && save.world.unknown_word == 0x12345678));

    game.world.tap(button::kDown);
    for (const std::uint16_t key :
         {button::kLeft, button::kR1, button::kRight, button::kL2, button::kCross, button::kUp}) {
        game.world.tap(key);
    }
    game.choose(0);
    game.world.run(60);
    CHECK(game.director.phase == Phase::kWorld);
    CHECK((game.state.player.position.x < 2048 && game.state.player.position.x > 2000));
    CHECK(save.story == 109);
    CHECK(game.world.events.size() == 1);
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
    DirectorFixture game(kTown);
    game.load(Section::kFieldChoices, section);
    game.world.data.landing_points = points;
    game.start.save.story = 10;
    game.start.save.gil = 500;
    walk_into_town(game);
    CHECK(placeholder_options(game.state, game.world.data).size() == 2);
    game.choose(1);
    CHECK((game.state.save.story == 40 && game.state.save.gil == 0 && game.state.variants == 0x100));
    CHECK((game.state.player.vehicle == vehicle::kChocobo && game.state.player.position.x == -5000));
    CHECK(game.world.events.back() == Event{EventKind::kItem, 7, 2});
}

TEST_CASE("global events come before entrances, and a held player enters nothing") {
    const auto [action, expected] =
        GENERATE(std::pair{"battle 9", EventList{{EventKind::kBattle, 9}}},
                 std::pair{"set context = held", EventList{}}, std::pair{"consume", EventList{{EventKind::kField, 3}}});
    DirectorFixture game(std::string("script a\n") + action + "\nend\n" + kTown);
    game.world.paint_all(kTrigger);
    game.enter();
    game.world.run(1, button::kCircle);
    game.world.run(20);
    CHECK(game.world.events == expected);
}

TEST_CASE("the result of a forced battle is there for scripts on the return") {
    DirectorFixture game(R"(script after when last_battle == 700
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
    game.enter();
    game.world.run(1, button::kUp);
    const Position there = game.state.player.position;
    CHECK(game.world.events == EventList{{EventKind::kBattle, 700}});
    CHECK(transfer_of(game.state) == std::array{0, 0, 255, 255});
    CHECK(game.shown(9).empty());

    const int line = GENERATE(0, 1, 2);
    game.choose(line);
    if (line == 2) {
        CHECK(game.director.phase == Phase::kGameOver);
        game.choose(0);
    } else {
        CHECK(game.state.random_a.offset == 2 * (24 + 2 + 2 * line));
    }
    game.world.run(24);
    CHECK(game.state.player.position == (line == 2 ? kMiddle : there));
    CHECK(game.state.save.world.vars[0] == (line + 1) % 3);
    CHECK(game.state.save.world.bits[0] == (line == 2 ? 0 : 8));
}

TEST_CASE("the menu fades out over 16 blanks, and the world waits under it") {
    DirectorFixture game;
    game.enter();
    game.world.put(90, {5000, 5000});
    game.world.run(1, button::kCircle);
    CHECK(transfer_of(game.state) == std::array{0, 0, 255, 255});
    game.world.run(8);
    CHECK((game.director.fade == 16 && game.world.events.empty()));
    game.world.run(1);
    CHECK(game.world.events == EventList{{EventKind::kMenu}});
    game.choose(0);
    CHECK(game.world.run_until([&] { return game.director.live(); }) == 8);
    CHECK(game.state.objects.all().back().model == 90);
}

TEST_CASE("the menu button leads inside the great vehicles, and nowhere in the others") {
    const bool may_land = GENERATE(true, false);
    for (const auto& [code, entrance] :
         {std::pair{vehicle::kRagnarok, 44}, {vehicle::kGarden, 65}, {vehicle::kChocobo, 0}, {33, 0}}) {
        DirectorFixture game;
        game.world.paint_all(may_land ? kGrass : kOpenSea);
        game.start.vehicle = code;
        game.start.save.world_flags = may_land ? 0x21 : 0x01;
        game.enter();
        game.world.run(1, button::kCircle);
        CHECK(game.director.phase == (entrance != 0 ? Phase::kField : Phase::kWorld));
        if (entrance != 0) {
            CHECK(transfer_of(game.state) == std::array<int, 4>{0, code, 255, 255});
            CHECK(game.director.entrance == entrance);
            CHECK(game.state.save.world_flags == (may_land ? 0x01 : 0x21));
            game.choose(0);
            CHECK((game.state.player.vehicle == code && game.state.player.position.x == kMiddle.x));
        }
    }
}

TEST_CASE("a save and reload goes on exactly as a new run from that save") {
    const std::string source = "script a when moving and random < 9000\ngive 4, 1\nset bit 9 = 1\nend";
    DirectorFixture played(source);
    played.start.seed_a = 33;
    played.start.save.gil = 1234;
    played.enter();
    played.world.run(50, button::kUp);
    const Position there = played.state.player.position;
    open_menu(played);
    played.choose(1);
    CHECK(played.world.events.back() == Event{EventKind::kSave});
    CHECK(played.state.player.position == there);
    CHECK((played.state.save.gil == 1234 && played.state.save.items[0].item == 4 &&
           played.state.save.world.bits[1] == 2));

    DirectorFixture loaded(source);
    loaded.start = {.save = played.director.checkpoint.save, .seed_a = 33};
    loaded.begin();
    for (DirectorFixture* game : {&played, &loaded}) {
        game->world.run(80, button::kLeft);
    }
    CHECK(bytes_of(played.state) == bytes_of(loaded.state));
}

TEST_CASE("Start pauses, and the reset chord must be held for two frames") {
    DirectorFixture game;
    game.enter();
    game.world.run(1, button::kStart);
    game.world.run(10, button::kUp);
    CHECK((game.state.player.position == kMiddle && game.state.frame == 24));
    game.world.tap(button::kStart);
    game.world.run(1, button::kUp);
    CHECK(game.state.player.position != kMiddle);
    game.world.run(2, 0x94F);
    game.world.run(1, 0x90F);
    CHECK(game.world.events.empty());
    game.world.run(1, 0x90F);
    CHECK(game.world.events == EventList{{EventKind::kSoftReset}});
    game.choose(0);
    CHECK(game.state.player.position == kMiddle);
}

TEST_CASE("Cross or a step closes the scripts' windows, unless the press is consumed or the player is held") {
    const auto stays = [](const std::string& more, std::uint16_t buttons) {
        DirectorFixture game("script a when not bit 0\nset bit 0 = 1\nshow 12, 1\nshow 3, 1\n" + more + "\nend");
        game.enter();
        game.world.run(1, buttons);
        CHECK(is_open(game.state.windows, 3));
        return is_open(game.state.windows, 12);
    };
    CHECK(stays("", button::kSquare));
    CHECK(!stays("", button::kCross));
    CHECK(!stays("", button::kUp));
    CHECK(stays("consume", button::kCross));
    CHECK(stays("set context = held", button::kCross));
}

TEST_CASE("a looping script is reported and the world goes on") {
    DirectorFixture game("script a\nset bit 0 = 1\nagain:\ngoto again\nend");
    game.enter();
    game.world.run(3, button::kUp);
    CHECK(std::ranges::count(game.world.diagnostics, "a script loops, or takes too many steps") == 3);
    CHECK((game.state.player.moved != 0 && game.state.save.world.bits[0] == 0));
}

}  // namespace psx::world
