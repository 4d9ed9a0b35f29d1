// The 44 worked cases of the VM's specification, by their numbers there. They follow from the rules as written, and are
// not captures from the game.
#include "tests/world/motion/motion_fixture.hpp"
#include "tests/world/script/script_fixture.hpp"

namespace psx::world {
namespace {

std::string event_result(const std::string& words) {
    ScriptFixture vm;
    const std::string result = vm.events(words);
    return result == "none" ? result : vm.located(result);
}

std::string entrance_result(const std::string& words) {
    ScriptFixture vm;
    const std::string result = vm.entrance(words);
    return result == "none" ? result : vm.located(result);
}

bool guard_holds(ScriptFixture& vm, const std::string& guard) {
    return vm.events("01 " + guard + " 04 08:1 05 16") != "none";
}

const char* const kGardenAndCavern = "01 06:275 04 0A 0F:2048 03:570 0B 08:0 05 0C 11:5536 0B 08:2 05 16";

}  // namespace

TEST_CASE("case 1: a guard on the story") {
    const std::string words = "01 02:10 03:20 04 08:5 05 16";
    CHECK(code_of(words) == Code{0x08, 0,    0,  0, 0,    0,    0,  0, 0x01, 0xFF, 0, 0,
                                 0x02, 0xFF, 10, 0, 0x03, 0xFF, 20, 0, 4,    0xFF, 0, 0,
                                 8,    0xFF, 5,  0, 5,    0xFF, 0,  0, 0x16, 0xFF, 0, 0});
    for (const int story : {9, 10, 19, 20}) {
        ScriptFixture vm;
        vm.state.save.story = static_cast<std::uint16_t>(story);
        CHECK(vm.located(vm.events(words)) == (story == 10 || story == 19 ? "field 5 @24" : "none @0"));
    }
}

TEST_CASE("cases 2 to 5: which script wins") {
    CHECK(entrance_result("01 1E 04 08:1 05 16 / 01 04 08:2 05 16") == "field 2 @44");
    CHECK(event_result("01 04 16 / 01 04 08:2 05 16") == "field 2 @32");
    CHECK(entrance_result("01 04 16 / 01 04 08:2 05 16") == "none");
    CHECK(event_result("01 04 05 16 / 01 04 08:2 05 16") == "field 2 @36");
    CHECK(entrance_result("01 04 05 16 / 01 04 08:2 05 16") == "field 2 @36");
    ScriptFixture vm;
    for (int frame = 0; frame < 3; ++frame) {
        vm.events("01 04 28:1,1 05 16 / 01 04 28:2,1 05 16");
    }
    CHECK(vm.state.save.world.bits[0] == 0x02);
}

TEST_CASE("case 6: if, else if and else") {
    for (const auto& [code, expected] : {std::pair{48, "field 1 @28"}, {50, "field 2 @48"}, {0, "field 3 @60"}}) {
        ScriptFixture vm;
        vm.state.player.vehicle = static_cast<std::uint8_t>(code);
        CHECK(vm.located(vm.events("01 04 0A 09:48 0B 08:1 05 0C 09:50 0B 08:2 05 0D 08:3 05 16")) == expected);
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
    ScriptFixture vm;
    vm.events("01 04 28:1,1 0E:28 28:2,1 28:3,1 05 16");
    CHECK(vm.state.save.world.bits[0] == 0x0A);
    CHECK(event_result("01 04 0A 1E 0B 0E:8 05 0D 08:4 05 16") == "field 4 @40");
    CHECK(vm.events("01 0E:8") == "none");
    CHECK(vm.diagnostics.size() == 1);
}

TEST_CASE("cases 18 to 21: words out of place") {
    ScriptFixture early;
    CHECK(early.located(early.events("1E 08:1 01 28:5,1 04 08:2 05 16")) == "field 2 @28");
    CHECK(!early.bit(5));
    ScriptFixture untested;
    untested.events("01 04 28:1,1 0A 1E 0B 28:2,1 05 16");
    CHECK(untested.state.save.world.bits[0] == 0x06);
    ScriptFixture unknown;
    CHECK(unknown.located(unknown.events("01 04 1234 16 28:1,1 05")) == "none @16");
    CHECK(unknown.bit(1));

    const std::string words = "01 04 28:1,1 08:7 08:9 2E:0,4 05 16";
    ScriptFixture vm;
    CHECK(vm.entrance(words) == "none");
    CHECK(vm.diagnostics.size() == 1);
    CHECK(!vm.bit(1));
    CHECK(vm.events(words) == "field 7");
    CHECK(vm.bit(1));
    CHECK(vm.state.save.world.vars[0] == 0);
}

TEST_CASE("cases 22 to 24: rolls") {
    for (const int limit : {46833, 46832}) {
        ScriptFixture vm;
        CHECK(guard_holds(vm, "2F:" + std::to_string(limit)) == (limit == 46833));
        CHECK(vm.state.random_a.index == 2);
    }
    ScriptFixture wrapping;
    wrapping.state.random_a = {254, 0};
    CHECK(!guard_holds(wrapping, "2F:46833"));
    CHECK((wrapping.state.random_a.index == 0 && wrapping.state.random_a.offset == 13));
    ScriptFixture dropped;
    CHECK(!guard_holds(dropped, "1E 2F:65535"));
    CHECK(dropped.state.random_a.index == 0);
}

TEST_CASE("cases 25 to 28: variables, the trigger, the position and the vehicle") {
    ScriptFixture vm;
    for (const int value : {4, 5, 6}) {
        vm.state.save.world.vars[0] = static_cast<std::uint8_t>(value);
        CHECK(guard_holds(vm, "30:0,5") == (value == 4));
        CHECK(guard_holds(vm, "31:0,5") == (value == 6));
    }
    for (const int flags : {0x08, 0xF7}) {
        vm.state.player.ground.flags = static_cast<std::uint8_t>(flags);
        CHECK(guard_holds(vm, "32:1") == (flags == 0x08));
        CHECK(guard_holds(vm, "32:0") == (flags == 0xF7));
        CHECK(guard_holds(vm, "32:2"));
    }
    vm.state.player.position = {-1, -2};
    CHECK(guard_holds(vm, "06:367 07:6079 11:8190 0F:32768 12:8189"));
    for (const char* guard : {"11:8191", "0F:8191", "10:8190"}) {
        CHECK(!guard_holds(vm, guard));
    }
    vm.state.player.vehicle = 33;
    CHECK(guard_holds(vm, "09:33 09:132 09:7"));
    CHECK(!guard_holds(vm, "09:133"));
    CHECK(!guard_holds(vm, "09:128"));
    vm.state.player.vehicle = 128;
    CHECK(guard_holds(vm, "09:128"));
    CHECK(!guard_holds(vm, "09:129"));
}

TEST_CASE("cases 29 and 30: presses, and consuming them") {
    ScriptFixture vm;
    vm.state.input.sample({0x40});
    CHECK(guard_holds(vm, "20:64"));
    CHECK(vm.entrance("01 20:64 04 08:1 05 16") == "field 1");
    vm.events("01 20:64 04 36 05 16");
    CHECK(!guard_holds(vm, "20:64"));
    CHECK(vm.entrance("01 20:64 04 08:1 05 16") == "none");
    vm.state.input.sample({0x40});
    CHECK(!guard_holds(vm, "20:64"));
}

TEST_CASE("cases 31 to 33: facing, seeing and winning") {
    ScriptFixture vm;
    vm.state.objects.nearby = vm.put(88, 0, 100);
    for (const auto& [yaw, holds] : {std::pair{512, true}, {1537, true}, {3071, true}, {511, false}, {3072, false}}) {
        vm.state.player.heading = Angle(yaw);
        CHECK(guard_holds(vm, "1C:88") == holds);
    }
    vm.put(0, 0, 0);
    Instance& seen = vm.state.objects.table[vm.put(79, 0, 0)];
    for (const int dx : {3000, 68536, 3001}) {
        seen.x = dx;
        CHECK(guard_holds(vm, "17:79") == (dx != 3001));
    }
    CHECK(!guard_holds(vm, "17:88"));
    for (const int result : {4, 2}) {
        vm.state.director.battle_result = static_cast<BattleResult>(result);
        CHECK(guard_holds(vm, "35:1") == (result == 4));
        CHECK(guard_holds(vm, "35:0") == (result == 2));
    }
}

TEST_CASE("case 34: a list of every kind of write") {
    ScriptFixture vm;
    SaveData& save = vm.state.save;
    save.items[0] = {9, 99};
    CHECK(vm.events("01 04 28:63,2 2E:2,9 2E:1,9 26:14,1 37:9,3 2B:712 28:0,1 05 16") == "battle 712");
    const auto block = std::bit_cast<std::array<std::uint8_t, 128>>(save.world);
    CHECK(Code(block.begin() + 0x74, block.end()) == Code{0, 0, 0, 0, 0, 0, 0, 0x80, 0, 9, 0, 0});
    CHECK(vm.state.context == TravelState::kHeld);
    CHECK(save.items[0].count == 100);
}

TEST_CASE("case 35: the station runner") {
    ScriptFixture vm;
    vm.load(Section::kStationScripts, code_of("01 04 15:1 08:9 15:2 05 16"));
    CHECK(find_station(vm.context()) == 2);
    vm.load(Section::kStationScripts, code_of("01 02:0 04 15:1 05 16"));
    vm.state.player.ground.flags = 0;
    CHECK(!find_station(vm.context()));
    CHECK(vm.evaluations == 0);
}

TEST_CASE("case 36: the spawn runner") {
    const Code spawns = code_of("01 04 13:0,0 13:3,255 14:1,5 13:65,255 13:80,2 05");
    const std::vector<SpawnPlace> places(6, {{70, 0, -90}});
    MotionFixture world;
    world.data.sections[9] = spawns;
    world.data.spawn_places = places;
    Start start = {.save = world.state.save};
    start.save.world.ragnarok = {5000, 6000};
    start.save.world.garden = {-7000, 8000};
    begin(world.state, world.runtime(), start);
    std::vector<std::array<int, 3>> found;
    for (const Instance& object : world.state.objects.all()) {
        found.push_back({object.model, static_cast<int>(object.anim_mode), object.x});
    }
    CHECK(found == std::vector<std::array<int, 3>>{{0, 0, 0}, {1, 0, 5000}, {65, 2, -7000}, {80, 4, 70}});
}

TEST_CASE("case 37: the reference page's example runs only under its own rules") {
    const std::string words = "0A 01 02:10 01 03:20 0B 08:1 05 0C 01 02:30 0B 08:2 05 0D 08:3 05 16";
    for (const auto& [story, expected] : {std::pair{15, "field 1"}, {35, "field 2"}, {5, "field 3"}, {25, "field 3"}}) {
        ScriptFixture retail;
        ScriptFixture reference(RuleSet::kReference);
        retail.state.save.story = reference.state.save.story = static_cast<std::uint16_t>(story);
        CHECK(retail.events(words) == "none");
        CHECK(reference.events(words) == expected);
    }
}

TEST_CASE("case 38: two entrances in one segment") {
    const auto at = [](int x, int story, int flags = 0x08) {
        ScriptFixture vm;
        vm.state.player.position = {x, -28000};
        vm.state.save.story = static_cast<std::uint16_t>(story);
        vm.state.player.ground.flags = static_cast<std::uint8_t>(flags);
        return vm.entrance(kGardenAndCavern);
    };
    CHECK(at(26623, 569) == "field 0");
    CHECK(at(26623, 570) == "none");
    CHECK(at(26624, 0) == "none");
    CHECK(at(30112, 0) == "none");
    CHECK(at(30200, 0) == "field 2");
    CHECK(at(30200, 0, 0) == "none");
}

TEST_CASE("case 39: the same, as a wildcard") {
    ScriptFixture vm;
    vm.load(Section::kEntranceScripts, code_of(kGardenAndCavern));
    vm.state.save.story = 17;
    vm.state.player.ground.flags = 0;
    CHECK(place_at(vm.context(), {76, 33}) == 0);
    CHECK(!place_at(vm.context(), {77, 33}));
    CHECK(place_at(vm.context(), {79, 33}) == 2);
}

TEST_CASE("case 40: the leader's model follows the story") {
    ScriptFixture vm;
    vm.load(Section::kSpawnScripts,
            code_of("01 02:0 03:34 04 13:0,0 05 / 01 02:34 03:205 04 13:4,0 05 / 01 02:205 03:290 04 13:0,0 05"));
    for (const auto& [story, model] : {std::pair{33, 0}, {34, 4}, {205, 0}}) {
        vm.state.save.story = static_cast<std::uint16_t>(story);
        const Spawns spawns = find_spawns(vm.context());
        REQUIRE(spawns.size() == 1);
        CHECK(spawns[0].model == model);
    }
}

TEST_CASE("case 41: two vehicles meet") {
    ScriptFixture vm;
    vm.put(0, 0, 0);
    vm.put(79, 2000, 0);
    vm.state.player.vehicle = 48;
    for (const int story : {799, 800, 849, 850}) {
        vm.state.save.story = static_cast<std::uint16_t>(story);
        CHECK(vm.events("01 09:48 02:800 03:850 17:79 04 08:64 05 16") ==
              (story == 800 || story == 849 ? "field 64" : "none"));
    }
}

TEST_CASE("case 42: a town is entered only from outside") {
    ScriptFixture vm;
    vm.state.save.story = 900;
    for (const int previous : {0, 1}) {
        vm.state.save.world.flags = static_cast<std::uint8_t>(previous);
        CHECK(vm.entrance("01 06:400 02:900 04 0A 09:128 21:0 0B 08:18 05 16") ==
              (previous == 0 ? "field 18" : "none"));
    }
}

TEST_CASE("case 43: a page of controls is shown once") {
    ScriptFixture vm;
    vm.load(Section::kEventScripts, code_of("01 25:14 27:63,1 04 0A 2C:9,1 20:65535 0B 36 24:9 28:63,0 26:0 05 16 / "
                                            "01 09:50 27:4,0 04 26:14 28:63,1 28:4,1 36 1F:9,52 05 16"));
    const WindowsState& windows = vm.state.windows;
    vm.state.player.vehicle = 50;
    vm.frame();
    CHECK((is_open(windows, 9) && windows.slots[9].message == Message::text(52)));
    CHECK(vm.state.context == TravelState::kHeld);
    for (int frame = 0; frame < 40; ++frame) {
        vm.frame(button::kCross);
    }
    CHECK(is_ready(windows, 9));
    vm.frame(button::kLeft);
    CHECK(vm.state.context == TravelState::kFree);
    for (int frame = 0; frame < 10; ++frame) {
        CHECK(!is_open(windows, 9));
        vm.frame();
    }
}

TEST_CASE("case 44: a question") {
    const bool agrees = GENERATE(true, false);
    ScriptFixture vm;
    vm.load(Section::kEventScripts,
            code_of("01 2D:1,1 29:11 04 0A 2A:0 0B 24:11 2E:1,0 26:0 37:1,1 05 0D 24:11 2E:1,0 26:0 05 16 / "
                    "01 2D:1,0 20:64 04 36 26:14 2E:1,1 23:11,58 05 16"));
    vm.frame(button::kCross);
    for (int frame = 0; frame < 40; ++frame) {
        vm.frame();
    }
    CHECK(is_open(vm.state.windows, 11));
    CHECK(vm.state.director.last_answer == -1);
    vm.frame(agrees ? 0 : button::kDown);
    vm.frame(button::kCross);
    CHECK(vm.state.save.items[0].count == 0);
    vm.frame();
    CHECK(vm.state.save.items[0].item == (agrees ? 1 : 0));
    CHECK(!is_open(vm.state.windows, 11));
    CHECK(vm.state.context == TravelState::kFree);
}

}  // namespace psx::world
