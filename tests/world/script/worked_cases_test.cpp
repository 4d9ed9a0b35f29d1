// The 44 worked cases of the VM's specification, by their numbers there. They follow from the rules as written, and are
// not captures from the game.
#include "tests/world/motion/yard.hpp"
#include "tests/world/script/bench.hpp"

namespace psx::world {
namespace {

std::string event_result(const std::string& words) {
    Bench bench;
    const std::string result = bench.events(words);
    return result == "none" ? result : bench.located(result);
}

std::string entrance_result(const std::string& words) {
    Bench bench;
    const std::string result = bench.entrance(words);
    return result == "none" ? result : bench.located(result);
}

bool guard_holds(Bench& bench, const std::string& guard) {
    return bench.events("01 " + guard + " 04 08:1 05 16") != "none";
}

const char* const kGardenAndCavern = "01 06:275 04 0A 0F:2048 03:570 0B 08:0 05 0C 11:5536 0B 08:2 05 16";

}  // namespace

TEST_CASE("case 1: a guard on the story") {
    const std::string words = "01 02:10 03:20 04 08:5 05 16";
    CHECK(code_of(words) == Code{0x08, 0,    0,  0, 0,    0,    0,  0, 0x01, 0xFF, 0, 0,
                                 0x02, 0xFF, 10, 0, 0x03, 0xFF, 20, 0, 4,    0xFF, 0, 0,
                                 8,    0xFF, 5,  0, 5,    0xFF, 0,  0, 0x16, 0xFF, 0, 0});
    for (const int story : {9, 10, 19, 20}) {
        Bench bench;
        bench.state.save.story = static_cast<std::uint16_t>(story);
        CHECK(bench.located(bench.events(words)) == (story == 10 || story == 19 ? "field 5 @24" : "none @0"));
    }
}

TEST_CASE("cases 2 to 5: which script wins") {
    CHECK(entrance_result("01 1E 04 08:1 05 16 / 01 04 08:2 05 16") == "field 2 @44");
    CHECK(event_result("01 04 16 / 01 04 08:2 05 16") == "field 2 @32");
    CHECK(entrance_result("01 04 16 / 01 04 08:2 05 16") == "none");
    CHECK(event_result("01 04 05 16 / 01 04 08:2 05 16") == "field 2 @36");
    CHECK(entrance_result("01 04 05 16 / 01 04 08:2 05 16") == "field 2 @36");
    Bench bench;
    for (int frame = 0; frame < 3; ++frame) {
        bench.events("01 04 28:1,1 05 16 / 01 04 28:2,1 05 16");
    }
    CHECK(bench.state.save.world.bits[0] == 0x02);
}

TEST_CASE("case 6: if, else if and else") {
    for (const auto& [code, expected] : {std::pair{48, "field 1 @28"}, {50, "field 2 @48"}, {0, "field 3 @60"}}) {
        Bench bench;
        bench.state.player.vehicle = static_cast<std::uint8_t>(code);
        CHECK(bench.located(bench.events("01 04 0A 09:48 0B 08:1 05 0C 09:50 0B 08:2 05 0D 08:3 05 16")) == expected);
    }
}

TEST_CASE("cases 7 to 13: what follows a failed branch") {
    CHECK(event_result("01 04 0A 1E 0B 08:1 05 16 / 01 04 08:2 05 16") == "field 2 @52");
    CHECK(entrance_result("01 04 0A 1E 0B 08:1 05 16 / 01 04 08:2 05 16") == "none");
    CHECK(event_result("01 04 0A 1E 0B 08:1 05 08:2 05 16") == "none");
    CHECK(event_result("01 04 0A 1E 0B 08:1 05 04 08:2 05 16") == "field 2 @40");
    CHECK(event_result("01 04 0A 1E 0B 08:1 05 0A 02:0 0B 08:2 05 16") == "field 2 @48");
    CHECK(event_result("01 04 0A 1E 0B 0A 02:0 0B 08:1 05 05 0D 08:2 05 16") == "field 1 @40");
    CHECK(event_result("01 04 0A 02:0 0B 0A 1E 0B 08:1 05 0D 08:2 05 16") == "field 2 @52");
    CHECK(entrance_result("01 04 0A 02:0 0B 05 0D 08:1 05 16 / 01 04 08:2 05 16") == "field 2 @60");
}

TEST_CASE("cases 14 to 17: jumps") {
    CHECK(event_result("01 04 0E:28 08:1 08:2 05 16 / 01 04 08:3 05 16") == "field 2 @28");
    Bench bench;
    bench.events("01 04 28:1,1 0E:28 28:2,1 28:3,1 05 16");
    CHECK(bench.state.save.world.bits[0] == 0x0A);
    CHECK(event_result("01 04 0A 1E 0B 0E:8 05 0D 08:4 05 16") == "field 4 @40");
    CHECK(bench.events("01 0E:8") == "none");
    CHECK(bench.diagnostics.size() == 1);
}

TEST_CASE("cases 18 to 21: words out of place") {
    Bench early;
    CHECK(early.located(early.events("1E 08:1 01 28:5,1 04 08:2 05 16")) == "field 2 @28");
    CHECK(!early.bit(5));
    Bench untested;
    untested.events("01 04 28:1,1 0A 1E 0B 28:2,1 05 16");
    CHECK(untested.state.save.world.bits[0] == 0x06);
    Bench unknown;
    CHECK(unknown.located(unknown.events("01 04 1234 16 28:1,1 05")) == "none @16");
    CHECK(unknown.bit(1));

    const std::string words = "01 04 28:1,1 08:7 08:9 2E:0,4 05 16";
    Bench bench;
    CHECK(bench.entrance(words) == "none");
    CHECK(bench.diagnostics.size() == 1);
    CHECK(!bench.bit(1));
    CHECK(bench.events(words) == "field 7");
    CHECK(bench.bit(1));
    CHECK(bench.state.save.world.vars[0] == 0);
}

TEST_CASE("cases 22 to 24: rolls") {
    for (const int limit : {46833, 46832}) {
        Bench bench;
        CHECK(guard_holds(bench, "2F:" + std::to_string(limit)) == (limit == 46833));
        CHECK(bench.state.random_a.index == 2);
    }
    Bench wrapping;
    wrapping.state.random_a = {254, 0};
    CHECK(!guard_holds(wrapping, "2F:46833"));
    CHECK((wrapping.state.random_a.index == 0 && wrapping.state.random_a.offset == 13));
    Bench dropped;
    CHECK(!guard_holds(dropped, "1E 2F:65535"));
    CHECK(dropped.state.random_a.index == 0);
}

TEST_CASE("cases 25 to 28: variables, the trigger, the position and the vehicle") {
    Bench bench;
    for (const int value : {4, 5, 6}) {
        bench.state.save.world.vars[0] = static_cast<std::uint8_t>(value);
        CHECK(guard_holds(bench, "30:0,5") == (value == 4));
        CHECK(guard_holds(bench, "31:0,5") == (value == 6));
    }
    for (const int flags : {0x08, 0xF7}) {
        bench.state.player.ground.flags = static_cast<std::uint8_t>(flags);
        CHECK(guard_holds(bench, "32:1") == (flags == 0x08));
        CHECK(guard_holds(bench, "32:0") == (flags == 0xF7));
        CHECK(guard_holds(bench, "32:2"));
    }
    bench.state.player.position = {-1, -2};
    CHECK(guard_holds(bench, "06:367 07:6079 11:8190 0F:32768 12:8189"));
    for (const char* guard : {"11:8191", "0F:8191", "10:8190"}) {
        CHECK(!guard_holds(bench, guard));
    }
    bench.state.player.vehicle = 33;
    CHECK(guard_holds(bench, "09:33 09:132 09:7"));
    CHECK(!guard_holds(bench, "09:133"));
    CHECK(!guard_holds(bench, "09:128"));
    bench.state.player.vehicle = 128;
    CHECK(guard_holds(bench, "09:128"));
    CHECK(!guard_holds(bench, "09:129"));
}

TEST_CASE("cases 29 and 30: presses, and consuming them") {
    Bench bench;
    bench.state.input.sample({0x40});
    CHECK(guard_holds(bench, "20:64"));
    CHECK(bench.entrance("01 20:64 04 08:1 05 16") == "field 1");
    bench.events("01 20:64 04 36 05 16");
    CHECK(!guard_holds(bench, "20:64"));
    CHECK(bench.entrance("01 20:64 04 08:1 05 16") == "none");
    bench.state.input.sample({0x40});
    CHECK(!guard_holds(bench, "20:64"));
}

TEST_CASE("cases 31 to 33: facing, seeing and winning") {
    Bench bench;
    bench.state.objects.nearby = bench.put(88, 0, 100);
    for (const auto& [yaw, holds] : {std::pair{512, true}, {1537, true}, {3071, true}, {511, false}, {3072, false}}) {
        bench.state.player.heading = Angle(yaw);
        CHECK(guard_holds(bench, "1C:88") == holds);
    }
    bench.put(0, 0, 0);
    Instance& seen = bench.state.objects.table[bench.put(79, 0, 0)];
    for (const int dx : {3000, 68536, 3001}) {
        seen.x = dx;
        CHECK(guard_holds(bench, "17:79") == (dx != 3001));
    }
    CHECK(!guard_holds(bench, "17:88"));
    for (const int result : {4, 2}) {
        bench.state.director.battle_result = static_cast<BattleResult>(result);
        CHECK(guard_holds(bench, "35:1") == (result == 4));
        CHECK(guard_holds(bench, "35:0") == (result == 2));
    }
}

TEST_CASE("case 34: a list of every kind of write") {
    Bench bench;
    SaveData& save = bench.state.save;
    save.items[0] = {9, 99};
    CHECK(bench.events("01 04 28:63,2 2E:2,9 2E:1,9 26:14,1 37:9,3 2B:712 28:0,1 05 16") == "battle 712");
    const auto block = std::bit_cast<std::array<std::uint8_t, 128>>(save.world);
    CHECK(Code(block.begin() + 0x74, block.end()) == Code{0, 0, 0, 0, 0, 0, 0, 0x80, 0, 9, 0, 0});
    CHECK(bench.state.context == TravelState::kHeld);
    CHECK(save.items[0].count == 100);
}

TEST_CASE("case 35: the station runner") {
    Bench bench;
    bench.load(Section::kStationScripts, code_of("01 04 15:1 08:9 15:2 05 16"));
    CHECK(find_station(bench.machine()) == 2);
    bench.load(Section::kStationScripts, code_of("01 02:0 04 15:1 05 16"));
    bench.state.player.ground.flags = 0;
    CHECK(!find_station(bench.machine()));
    CHECK(bench.evaluations == 0);
}

TEST_CASE("case 36: the spawn runner") {
    const Code spawns = code_of("01 04 13:0,0 13:3,255 14:1,5 13:65,255 13:80,2 05");
    const std::vector<SpawnPlace> places(6, {{70, 0, -90}});
    Yard yard;
    yard.data.sections[9] = spawns;
    yard.data.spawn_places = places;
    Start start = {.save = yard.state.save};
    start.save.world.ragnarok = {5000, 6000};
    start.save.world.garden = {-7000, 8000};
    begin(yard.state, yard.runtime(), start);
    std::vector<std::array<int, 3>> found;
    for (const Instance& object : yard.state.objects.all()) {
        found.push_back({object.model, static_cast<int>(object.anim_mode), object.x});
    }
    CHECK(found == std::vector<std::array<int, 3>>{{0, 0, 0}, {1, 0, 5000}, {65, 2, -7000}, {80, 4, 70}});
}

TEST_CASE("case 37: the reference page's example runs only under its own rules") {
    const std::string words = "0A 01 02:10 01 03:20 0B 08:1 05 0C 01 02:30 0B 08:2 05 0D 08:3 05 16";
    for (const auto& [story, expected] : {std::pair{15, "field 1"}, {35, "field 2"}, {5, "field 3"}, {25, "field 3"}}) {
        Bench retail;
        Bench reference(RuleSet::kReference);
        retail.state.save.story = reference.state.save.story = static_cast<std::uint16_t>(story);
        CHECK(retail.events(words) == "none");
        CHECK(reference.events(words) == expected);
    }
}

TEST_CASE("case 38: two entrances in one segment") {
    const auto at = [](int x, int story, int flags = 0x08) {
        Bench bench;
        bench.state.player.position = {x, -28000};
        bench.state.save.story = static_cast<std::uint16_t>(story);
        bench.state.player.ground.flags = static_cast<std::uint8_t>(flags);
        return bench.entrance(kGardenAndCavern);
    };
    CHECK(at(26623, 569) == "field 0");
    CHECK(at(26623, 570) == "none");
    CHECK(at(26624, 0) == "none");
    CHECK(at(30112, 0) == "none");
    CHECK(at(30200, 0) == "field 2");
    CHECK(at(30200, 0, 0) == "none");
}

TEST_CASE("case 39: the same, as a wildcard") {
    Bench bench;
    bench.load(Section::kEntranceScripts, code_of(kGardenAndCavern));
    bench.state.save.story = 17;
    bench.state.player.ground.flags = 0;
    CHECK(place_at(bench.machine(), {76, 33}) == 0);
    CHECK(!place_at(bench.machine(), {77, 33}));
    CHECK(place_at(bench.machine(), {79, 33}) == 2);
}

TEST_CASE("case 40: the leader's model follows the story") {
    Bench bench;
    bench.load(Section::kSpawnScripts,
               code_of("01 02:0 03:34 04 13:0,0 05 / 01 02:34 03:205 04 13:4,0 05 / 01 02:205 03:290 04 13:0,0 05"));
    for (const auto& [story, model] : {std::pair{33, 0}, {34, 4}, {205, 0}}) {
        bench.state.save.story = static_cast<std::uint16_t>(story);
        const Spawns spawns = find_spawns(bench.machine());
        REQUIRE(spawns.size() == 1);
        CHECK(spawns[0].model == model);
    }
}

TEST_CASE("case 41: two vehicles meet") {
    Bench bench;
    bench.put(0, 0, 0);
    bench.put(79, 2000, 0);
    bench.state.player.vehicle = 48;
    for (const int story : {799, 800, 849, 850}) {
        bench.state.save.story = static_cast<std::uint16_t>(story);
        CHECK(bench.events("01 09:48 02:800 03:850 17:79 04 08:64 05 16") ==
              (story == 800 || story == 849 ? "field 64" : "none"));
    }
}

TEST_CASE("case 42: a town is entered only from outside") {
    Bench bench;
    bench.state.save.story = 900;
    for (const int previous : {0, 1}) {
        bench.state.save.world.flags = static_cast<std::uint8_t>(previous);
        CHECK(bench.entrance("01 06:400 02:900 04 0A 09:128 21:0 0B 08:18 05 16") ==
              (previous == 0 ? "field 18" : "none"));
    }
}

TEST_CASE("case 43: a page of controls is shown once") {
    Bench bench;
    bench.load(Section::kEventScripts, code_of("01 25:14 27:63,1 04 0A 2C:9,1 20:65535 0B 36 24:9 28:63,0 26:0 05 16 / "
                                               "01 09:50 27:4,0 04 26:14 28:63,1 28:4,1 36 1F:9,52 05 16"));
    const WindowsState& windows = bench.state.windows;
    bench.state.player.vehicle = 50;
    bench.frame();
    CHECK((is_open(windows, 9) && windows.slots[9].message == Message::text(52)));
    CHECK(bench.state.context == TravelState::kHeld);
    for (int frame = 0; frame < 40; ++frame) {
        bench.frame(button::kCross);
    }
    CHECK(is_ready(windows, 9));
    bench.frame(button::kLeft);
    CHECK(bench.state.context == TravelState::kFree);
    for (int frame = 0; frame < 10; ++frame) {
        CHECK(!is_open(windows, 9));
        bench.frame();
    }
}

TEST_CASE("case 44: a question") {
    const bool agrees = GENERATE(true, false);
    Bench bench;
    bench.load(Section::kEventScripts,
               code_of("01 2D:1,1 29:11 04 0A 2A:0 0B 24:11 2E:1,0 26:0 37:1,1 05 0D 24:11 2E:1,0 26:0 05 16 / "
                       "01 2D:1,0 20:64 04 36 26:14 2E:1,1 23:11,58 05 16"));
    bench.frame(button::kCross);
    for (int frame = 0; frame < 40; ++frame) {
        bench.frame();
    }
    CHECK(is_open(bench.state.windows, 11));
    CHECK(bench.state.director.last_answer == -1);
    bench.frame(agrees ? 0 : button::kDown);
    bench.frame(button::kCross);
    CHECK(bench.state.save.items[0].count == 0);
    bench.frame();
    CHECK(bench.state.save.items[0].item == (agrees ? 1 : 0));
    CHECK(!is_open(bench.state.windows, 11));
    CHECK(bench.state.context == TravelState::kFree);
}

}  // namespace psx::world
