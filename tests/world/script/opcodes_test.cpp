// Every condition and action, under both rule sets.
#include "tests/support/harness.hpp"

#include <map>

#include "tests/world/script/script_fixture.hpp"

namespace psx::world {
namespace {

auto both_rule_sets() { return Catch::Generators::values({RuleSet::kRetail, RuleSet::kReference}); }

/// Checks each condition of two lists.
void expect(ScriptFixture& vm, std::initializer_list<const char*> holding, std::initializer_list<const char*> failing) {
    for (const auto& [conditions, holds] : {std::pair{holding, true}, {failing, false}}) {
        for (const char* condition : conditions) {
            CAPTURE(condition, vm.state.director.rules);
            CHECK(vm.test(condition) == holds);
        }
    }
}

void print_windows(ScriptFixture& vm) {
    for (int frame = 0; frame < 3; ++frame) {
        tick_windows(vm.state.windows, vm.data, vm.state.save.text, {}, 100);
    }
}

}  // namespace

TEST_CASE("FF02, FF03 and FF1E: the story, and never") {
    ScriptFixture vm(GENERATE(both_rule_sets()));
    expect(vm, {"02:0", "03:1"}, {"02:1", "03:0", "1E", "1E:1"});
    vm.state.save.story = 40000;
    expect(vm, {"02:39999", "02:40000", "03:40001"}, {"02:40001", "03:40000", "03:39999"});
    vm.state.save.story = 65535;
    expect(vm, {"02:65535"}, {"03:65535"});
}

TEST_CASE("FF06, FF07 and FF0F to FF12: the position") {
    ScriptFixture vm(GENERATE(both_rule_sets()));
    vm.state.player.position = {12560, -26800};
    expect(vm, {"06:273", "07:4422", "0F:4369", "11:4367", "10:5969", "12:5967"},
           {"06:272", "06:274", "07:4421", "07:4423", "0F:4368", "11:4368", "10:5968", "12:5968"});
    vm.state.player.position = {-131072, -98304};
    expect(vm, {"06:0", "07:0", "0F:1", "10:1"}, {"06:768", "0F:0", "10:0", "11:0", "12:0"});
    vm.state.player.position = {131071, 98303};
    expect(vm, {"06:767", "07:12287", "11:8190", "12:8190"}, {"11:8191", "12:8191"});
}

TEST_CASE("FF09: each class holds exactly its vehicles") {
    ScriptFixture vm(GENERATE(both_rule_sets()));
    const std::map<int, std::vector<int>> classes = {{33, {33}},
                                                     {48, {48}},
                                                     {49, {49}},
                                                     {50, {50}},
                                                     {128, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 128}},
                                                     {129, {0, 1}},
                                                     {130, {8, 9}},
                                                     {131, {16, 17, 18, 19, 20, 21, 22}},
                                                     {132, {32, 33, 34, 35, 36, 37, 38, 39, 40, 132}},
                                                     {133, {34, 35, 36, 37, 38, 39, 40}}};
    for (const auto& [vehicle_class, members] : classes) {
        std::vector<int> found;
        for (int code = 0; code < 256; ++code) {
            vm.state.player.vehicle = static_cast<std::uint8_t>(code);
            if (vm.test("09:" + std::to_string(vehicle_class))) {
                found.push_back(code);
            }
        }
        CHECK(found == members);
    }
    expect(vm, {"09:0", "09:32", "09:134", "09:304"}, {});
}

TEST_CASE("FF17: seeing is measured from the player, or from the camera") {
    const RuleSet rules = GENERATE(both_rule_sets());
    ScriptFixture vm(rules);
    vm.put(0, 0, 0);
    Instance& object = vm.state.objects.table[vm.put(79, 1800, -2400)];
    expect(vm, {"17:79"}, {"17:78", "17:335"});
    ++object.z;
    expect(vm, {}, {"17:79"});
    vm.state.camera.focus = {0, -1};
    CHECK(vm.test("17:79") == (rules == RuleSet::kReference));
    object = {.model = 79, .in_range = true};
    expect(vm, {}, {"17:79"});
    object = {.model = 79, .visible = true};
    expect(vm, {}, {"17:79"});
    object = {.x = -32768, .z = -32768, .model = 79, .in_range = true, .visible = true};
    expect(vm, {}, {"17:79"});
}

TEST_CASE("FF18, FF19 and FF25: the context") {
    ScriptFixture vm(GENERATE(both_rule_sets()));
    for (int context = 0; context < 16; ++context) {
        vm.state.context = static_cast<TravelState>(context);
        CHECK(vm.test("18:50") == (context == 6));
        CHECK(vm.test("18:48") == (context == 9));
        CHECK(vm.test("19:50") == (context == 5));
        CHECK(vm.test("19:48") == (context == 8));
        CHECK(vm.test("25:14") == (context == 14));
        expect(vm, {}, {"18:49", "19:49", "25:14,1"});
    }
}

TEST_CASE("FF1A and FF1B: touching") {
    ScriptFixture vm(GENERATE(both_rule_sets()));
    const std::int8_t index = vm.put(74, 0, -50);
    vm.state.objects.nearby = index;
    expect(vm, {}, {"1A:74", "1B:74", "1A:65535"});
    vm.state.objects.touched = index;
    expect(vm, {"1A:74", "1B:74"}, {"1A:73", "1B:75", "1A:74,1"});
    for (std::int8_t& holder : vm.state.objects.roles) {
        holder = index;
        expect(vm, {"1A:74"}, {"1B:74"});
        holder = kNoObject;
    }
    vm.state.objects.table[index].model = 200;
    expect(vm, {}, {"1A:200"});
}

TEST_CASE("FF1C and FF1D: facing is lopsided, or a cone") {
    const RuleSet rules = GENERATE(both_rule_sets());
    ScriptFixture vm(rules);
    const std::int8_t index = vm.put(88, 0, 100);
    vm.state.player.heading = Angle(2048);
    expect(vm, {}, {"1C:88", "1D:88"});
    vm.state.objects.nearby = index;
    expect(vm, {"1C:88", "1D:88"}, {"1C:87", "1D:89"});
    const auto [first, last] = rules == RuleSet::kRetail ? std::pair{512, 3071} : std::pair{1536, 2560};
    for (const int heading : {first - 1, first, last, last + 1}) {
        vm.state.player.heading = Angle(heading);
        CHECK(vm.test("1C:88") == (heading == first || heading == last));
        CHECK(vm.test("1D:88") == (heading == first || heading == last));
    }
    vm.state.player.heading = Angle(2048);
    vm.state.objects.index_of(Role::kCar) = index;
    expect(vm, {"1C:88"}, {"1D:88"});
}

TEST_CASE("FF20 and FF36: buttons and sticks") {
    ScriptFixture vm(GENERATE(both_rule_sets()));
    Input& input = vm.state.input;
    expect(vm, {}, {"20:65535", "20:0"});
    input.sample({0x8040});
    expect(vm, {"20:64", "20:32768", "20:192", "20:65535"}, {"20:128", "20:0"});
    vm.act("36");
    expect(vm, {}, {"20:64", "20:65535"});
    input.sample({0x80C0});
    expect(vm, {"20:128"}, {"20:64"});
    for (std::int8_t Pad::*axis : {&Pad::left_x, &Pad::left_y, &Pad::right_x, &Pad::right_y}) {
        for (const int deflection : {-128, -46, -45, 45, 46}) {
            input = {};
            input.pad.*axis = static_cast<std::int8_t>(deflection);
            CHECK(vm.test("20:65535") == (std::abs(deflection) > 45));
            CHECK(!vm.test("20:65534"));
        }
    }
}

TEST_CASE("FF21, FF22, FF32 and FF33: the triangle") {
    const RuleSet rules = GENERATE(both_rule_sets());
    const bool retail = rules == RuleSet::kRetail;
    ScriptFixture vm(rules);
    vm.state.player.ground = {.triangle = {{}, 255}, .type = 28, .flags = 0x08};
    vm.state.save.world.flags = 0xFE;
    expect(vm, {"21:0", "22:255", "33:28", "33:28,9", retail ? "32:1" : "32:0"},
           {"21:1", "22:254", "22:511", "33:27", "33:29", retail ? "32:0" : "32:1"});
    vm.state.player.ground.flags = 0xF7;
    vm.state.save.world.flags = 0x03;
    expect(vm, {"21:1", retail ? "32:0" : "32:1"}, {"21:0", "21:3", retail ? "32:1" : "32:0"});
    CHECK(vm.test("32:2") == retail);
}

TEST_CASE("FF27 and FF28: each of the 64 saved bits") {
    ScriptFixture vm(GENERATE(both_rule_sets()));
    const auto all_bits = [&] { return std::bit_cast<std::uint64_t>(vm.state.save.world.bits); };
    for (int bit = 0; bit < 64; ++bit) {
        const std::string number = std::to_string(bit);
        vm.act("28:" + number + ",255");
        CHECK(all_bits() == std::uint64_t{1} << bit);
        CHECK((vm.test("27:" + number + ",1") && !vm.test("27:" + number + ",0") && !vm.test("27:" + number + ",2")));
        vm.act("28:" + number + ",0");
        CHECK((vm.test("27:" + number + ",0") && !vm.test("27:" + number + ",1")));
    }
    vm.act("28:65,1 28:130,1");
    CHECK(all_bits() == (std::uint64_t{1} << 33 | 1 << 2));
}

TEST_CASE("FF2D, FF2E, FF30 and FF31: the saved variables") {
    const RuleSet rules = GENERATE(both_rule_sets());
    ScriptFixture vm(rules);
    vm.act("2E:0,200 2E:1,7 2E:2,9 2E:255,9");
    CHECK(vm.state.save.world.vars == std::array<std::uint8_t, 2>{200, 7});
    CHECK((vm.state.save.world.unknown_end == 0 && vm.state.save.world.bits[7] == 0));
    expect(vm, {"2D:0,200", "2D:1,7"},
           {"2D:0,199", "2D:1,8", "30:0,200", "31:0,200", "2D:2,0", "2D:255,0", "30:2,9", "31:2,9"});
    if (rules == RuleSet::kRetail) {
        expect(vm, {"30:0,201", "31:0,199", "31:1,6"}, {"30:0,199", "31:0,201"});
    } else {
        expect(vm, {"31:0,201", "30:0,199", "30:1,6"}, {"31:0,199", "30:0,201"});
    }
}

TEST_CASE("FF2F: a roll draws twice from generator A") {
    ScriptFixture vm(GENERATE(both_rule_sets()));
    for (const auto& [condition, holds] : {std::pair{"2F:0", false}, {"2F:46832", false}, {"2F:46833", true}}) {
        vm.state.random_a = {};
        CHECK(vm.test(condition) == holds);
        CHECK((vm.state.random_a.index == 2 && vm.state.random_b.index == 0));
    }
}

TEST_CASE("the generators' table is the game's") {
    std::uint32_t crc = 0xFFFFFFFF;
    for (const std::uint8_t byte : kRandomTable) {
        crc ^= byte;
        for (int bit = 0; bit < 8; ++bit) {
            crc = crc >> 1 ^ (0xEDB88320 * (crc & 1));
        }
    }
    CHECK(~crc == 0x9BBA31AA);
}

TEST_CASE("FF34, FF35, FF38 and FF39: battles and movement") {
    const RuleSet rules = GENERATE(both_rule_sets());
    ScriptFixture vm(rules);
    expect(vm, {"34:0", "38:0", "39:0"}, {"34:1", "38:1", "39:1"});
    vm.state.director.last_scene = 712;
    vm.state.player.moved = 1;
    vm.state.save.battle_flag = 65535;
    expect(vm, {"34:712", "38:1", "39:65535"}, {"34:711", "34:713", "38:0", "38:2", "39:65534"});
    vm.state.save.battle_flag = 65536;
    expect(vm, {}, {"39:0"});
    for (int result = 0; result <= 5; ++result) {
        vm.state.director.battle_result = static_cast<BattleResult>(result);
        const bool wanted = result == (rules == RuleSet::kRetail ? 4 : 2);
        CHECK((vm.test("35:1") == wanted && vm.test("35:0") == !wanted && !vm.test("35:2")));
    }
}

TEST_CASE("FF1F, FF24 and FF2C: showing and closing") {
    const RuleSet rules = GENERATE(both_rule_sets());
    ScriptFixture vm(rules);
    expect(vm, {"2C:12,0"}, {"2C:12,1"});
    vm.act("1F:12,127");
    CHECK(vm.test("2C:12,1") == (rules == RuleSet::kReference));
    print_windows(vm);
    vm.act("1F:12,127 24:0");
    expect(vm, {"2C:12,1", "2C:0,0"}, {"2C:12,0", "2C:12,2", "2C:0,1"});
    CHECK(is_ready(vm.state.windows, 12));
    vm.act("1F:12,128");
    print_windows(vm);
    vm.act("1F:12,128");
    CHECK(!is_ready(vm.state.windows, 12));
    vm.act("24:12");
    expect(vm, {"2C:12,0"}, {"2C:12,1"});
}

TEST_CASE("FF23, FF29 and FF2A: asking") {
    ScriptFixture vm(GENERATE(both_rule_sets()));
    const auto press = [&](std::uint16_t buttons) {
        tick_windows(vm.state.windows, vm.data, vm.state.save.text, {{buttons}}, 2);
    };
    vm.act("23:0,127");
    print_windows(vm);
    expect(vm, {}, {"29:0", "2A:0", "2A:1", "2A:65535"});
    press(button::kCross);
    expect(vm, {"29:0", "2A:0"}, {"2A:1"});
    expect(vm, {}, {"29:12", "2A:0"});
    vm.act("23:0,127");
    expect(vm, {}, {"29:0"});
    print_windows(vm);
    press(button::kDown);
    press(button::kSquare);
    expect(vm, {"29:0", "2A:1"}, {"2A:0", "2A:2"});
    vm.act("24:0");
    expect(vm, {}, {"29:0"});
}

TEST_CASE("FF08, FF2B and FF26: exits end the list, and the context is one byte") {
    ScriptFixture vm(GENERATE(both_rule_sets()));
    CHECK(vm.act("26:255,7 08:0 26:1") == "field 0");
    CHECK(vm.act("2B:65535 26:1") == "battle 65535");
    CHECK(static_cast<int>(vm.state.context) == 255);
    CHECK(vm.entrance("01 04 08:71 05 16") == "field 71");
    CHECK(vm.entrance("01 04 08:72 05 16") == "none");
}

TEST_CASE("FF37: items stack as in the game") {
    ScriptFixture vm(GENERATE(both_rule_sets()));
    auto& items = vm.state.save.items;
    const auto stack = [&](int index) { return std::pair<int, int>{items[index].item, items[index].count}; };
    items[1] = {127, 98};
    vm.act("37:0,5 37:127,2 37:127,1 37:128,3 37:128,101");
    CHECK(stack(0) == std::pair{128, 3});
    CHECK(stack(1) == std::pair{127, 100});
    CHECK(stack(2) == std::pair{128, 100});
    CHECK(std::vector(vm.emitted.begin(), vm.emitted.end()) ==
          std::vector<Event>{{EventKind::kItem, 127, 2}, {EventKind::kItem, 128, 3}, {EventKind::kItem, 128, 100}});
    vm.act("37:127,157");
    CHECK(stack(1) == std::pair{127, 1});
    items.fill({5, 1});
    vm.act("37:6,1");
    CHECK(std::ranges::count(items, 5, &ItemStack::item) == 198);
    items[197] = {};
    vm.act("37:6,1");
    CHECK(stack(197) == std::pair{6, 1});
}

TEST_CASE("FF13, FF14 and FF15 act only in their own sections") {
    ScriptFixture vm(GENERATE(both_rule_sets()));
    const Code code = code_of("01 04 13:5,0 28:1,1 15:65535 14:255,255 05 16");
    vm.load(Section::kSpawnScripts, code);
    vm.load(Section::kStationScripts, code);
    vm.load(Section::kEventScripts, code);
    const Spawns spawns = find_spawns(vm.context());
    CHECK(std::vector(spawns.begin(), spawns.end()) == std::vector<Spawn>{{5, 0}, {255, 255}});
    CHECK(find_station(vm.context()) == 65535);
    CHECK(!vm.bit(1));
    CHECK(vm.events() == "none");
    CHECK((vm.bit(1) && vm.state.objects.count == 0));
}

TEST_CASE("the words of structure that both rule sets share") {
    ScriptFixture vm(GENERATE(both_rule_sets()));
    CHECK(vm.events("01 04 0A 1E 0B 08:1 05 0C 02:0 0B 08:2 05 0D 08:3 05 16") == "field 2");
    CHECK(vm.events("01 04 0A 1E 0B 08:1 05 0C 02:0 1E 0B 08:2 05 0D 08:3 05 16") == "field 3");
    CHECK(vm.events("01 04 0A 02:0 0B 08:1 05 0C 02:0 0B 08:2 05 16") == "field 1");
    CHECK(vm.events("01 04 0A 1E 0B 08:1 05 04 08:4 05 16") == "field 4");
    CHECK(vm.events("01 04 0E:24 08:1 08:2 05 16") == "field 2");
    CHECK(vm.events("01 04 0A 1E 0B 08:1 05 16 / 01 04 08:2 05 16") == "field 2");
    CHECK(vm.entrance("01 04 0A 1E 0B 08:1 05 16 / 01 04 08:2 05 16") == "none");
    CHECK(vm.diagnostics.empty());
}

TEST_CASE("under the reference rules every global script runs, and an unknown word ends a list") {
    ScriptFixture vm(RuleSet::kReference);
    CHECK(vm.events("04 28:1,1 1234 28:2,1 05 16 / 28:3,1 05 16 / 0000 28:4,1 05 / 04 2B:9 05 / 04 28:5,1 05") ==
          "battle 9");
    CHECK(vm.state.save.world.bits[0] == 0x0A);
    CHECK(vm.events("04 36 05 16 / 0A 01 20:65535 0B 08:1 05 16") == "none");
    CHECK(vm.diagnostics.empty());
}

TEST_CASE("a wildcard query overrides the vehicle, the buttons, the last triangle and the position") {
    const RuleSet rules = GENERATE(both_rule_sets());
    ScriptFixture vm(rules);
    vm.state.input.consumed = true;
    const auto passes = [&](const std::string& conditions) {
        vm.load(Section::kEntranceScripts, code_of("01 04 0A " + conditions + " 0B 08:9,1 05 16"));
        return place_at(vm.context(), {77, 34}) == 9;
    };
    CHECK(passes("09:50 09:48 20:64 21:0 21:1"));
    CHECK(passes("06:275 0F:2049 11:2047 10:4097 12:4095 07:6208"));
    for (const char* position : {"06:400", "0F:2048", "11:2048", "10:4096", "12:4096", "07:4429"}) {
        CHECK(passes(position) == (rules == RuleSet::kReference));
    }
    CHECK(!passes("02:1"));
    CHECK(!passes("27:0,1"));
}

TEST_CASE("a faulty script is reported, and none of its actions run") {
    const RuleSet rules = GENERATE(both_rule_sets());
    struct Fault {
        const char* words;
        const char* cause;
        std::uint32_t offset;
    };
    for (const Fault& fault : {Fault{"01 04 28:1,1 0E:20", "loops", 20},
                               {"01 04 0E:16", "loops", 16},
                               {"01 04 28:1,1 0E:28 05", "outside", 20},
                               {"01 04 0E:65535", "outside", 16},
                               {"01 04 28:1,1 0E:22 05 16", "middle", 20},
                               {"01 04 28:1,1", "off the end", 20},
                               {"01 04 28:1,1 1F:13,0 08:1 05 16", "slot", 20},
                               {"01 04 28:1,1 23:255,0 08:1 05 16", "slot", 20},
                               {"01 04 28:1,1 24:256 08:1 05 16", "slot", 20},
                               {"01 04 28:1,1 23:9,128 08:1 05 16", "below 128", 20},
                               {"01 04 0A 29:13 0B 08:1 05 0D 28:1,1 05 16", "slot", 20},
                               {"01 04 0A 2C:13,0 0B 08:1 05 0D 28:1,1 05 16", "slot", 20}}) {
        CAPTURE(fault.words);
        ScriptFixture vm(rules);
        CHECK(vm.events(fault.words) == "none");
        CHECK(!vm.bit(1));
        REQUIRE(vm.diagnostics.size() == 1);
        CHECK(test::contains(vm.diagnostics[0].cause, fault.cause));
        CHECK(vm.diagnostics[0].offset == fault.offset);
        CHECK(vm.diagnostics[0].part == 36);
    }
}

TEST_CASE("many scripts may share one long tail") {
    std::string words;
    for (int script = 0; script < 30; ++script) {
        words += "01 0E:388 / ";
    }
    words += "01 04 08:7 05 16 ";
    for (int condition = 0; condition < 40; ++condition) {
        words += "02:0 ";
    }
    ScriptFixture vm;
    CHECK(vm.events(words + "1E") == "field 7");
    CHECK(vm.evaluations == 30 * 41);
}

}  // namespace psx::world
