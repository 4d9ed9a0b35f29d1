#include <random>

#include <psxworld/platform/files/input_error.hpp>
#include "tests/support/harness.hpp"
#include "tools/script/assemble.hpp"
#include "tools/script/check.hpp"
#include "tools/script/disassemble.hpp"
#include "tools/script/text_codec.hpp"

#include "tests/world/script/script_fixture.hpp"

namespace psx::world {
namespace {

Code assembled(const std::string& source) {
    return script::assemble(source, "a.wms").sections.at(Section::kEventScripts);
}

Code padded_code(const std::string& words) { return code_of(words + " 0000"); }

std::string source_of(const Code& code, RuleSet rules = RuleSet::kRetail) {
    return script::source_header(rules) + script::disassemble(code, Section::kEventScripts, rules);
}

std::string error_of(const std::string& source) {
    try {
        script::assemble(source, "a.wms");
    } catch (const files::InputError& error) {
        return error.what();
    }
    return "no error";
}

std::string problems_of(const std::string& words, Section section = Section::kEventScripts,
                        RuleSet rules = RuleSet::kRetail, const script::Counts& counts = {}) {
    std::string all;
    for (const script::Problem& problem : script::check(padded_code(words), section, rules, counts)) {
        all += (all.empty() ? "" : "\n") + std::to_string(problem.offset) + ": " + problem.cause;
    }
    return all;
}

/// Scripts of the usual shapes, with jumps, and then damaged in a few places or wholly.
Code random_section(std::mt19937& random) {
    const auto below = [&](std::size_t limit) { return random() % limit; };
    const auto some = [&](OpKind kind, const char* prefix) {
        std::string words;
        for (auto count = below(4); count > 0;) {
            const auto op = static_cast<std::uint16_t>(0xFF00 + below(0x3A));
            if (Instruction{static_cast<Op>(op)}.kind() == kind || (op == 0xFF0E && kind == OpKind::kAction)) {
                std::array<char, 32> word{};
                const auto arg = op == 0xFF0E ? 4 * below(40) : below(2) == 0 ? below(3) : below(65536);
                std::snprintf(word.data(), word.size(), "%s%04X:%zu ", prefix, op, arg);
                words += word.data();
                --count;
            }
        }
        return words;
    };
    std::string words;
    for (auto scripts = 1 + below(4); scripts > 0; --scripts) {
        const char* prefix = below(3) == 0 ? "01 " : "";
        words += *prefix != 0 ? "" : "01 " + some(OpKind::kCondition, "") + "04 ";
        for (std::size_t branch = 0, branches = below(4); branch < branches; ++branch) {
            words += (branch == 0 ? "0A " : "0C ") + some(OpKind::kCondition, prefix);
            words += "0B " + some(OpKind::kAction, "") + "05 ";
        }
        words += below(2) == 0 ? "" : below(2) == 0 ? "0D " : "04 ";
        words += some(OpKind::kAction, "") + (below(4) == 0 ? "" : "05 ");
        words += std::string(below(5) == 0 ? "" : "16 ") + (scripts > 1 ? "/ " : "0000");
    }
    Code code = code_of(words);
    if (below(3) == 0) {
        std::swap_ranges(code.begin(), code.begin() + 4, code.begin() + 4);
    }
    for (auto wounds = below(10) == 0 ? 400 : below(3); wounds > 0; --wounds) {
        const std::size_t at = below(below(2) == 0 ? code.size() : 12);
        code[at] = static_cast<std::uint8_t>(below(2) == 0 ? 4 * below(30) : below(256));
    }
    code.resize(below(4) == 0 ? below(code.size() + 9) : code.size());
    return code;
}

}  // namespace

TEST_CASE("structured scripts assemble to the game's shapes") {
    CHECK(assembled(R"(
        const gate = 2 + 0x3
        condition early = story >= 10 and story < 20
        script first when early and
                          not bit gate   # a comment
            if vehicle == garden
                field 1
            else if pressed cross + circle and var 1 > 3
                show 9, later
                set context = held
            else
                give 162, 3
            end
        end
        script second
            spawn 5, nowhere
        end open
        text later 60 = "Hi")") ==
          padded_code("01 02:10 03:20 27:5,0 04 0A 09:48 0B 08:1 05 0C 20:96 31:1,3 0B 1F:9,60 "
                      "26:14 05 0D 37:162,3 05 16 / 01 04 13:5,255 05"));
    CHECK(assembled("script a\ngoto b\nend\nblock b\nconsume\nagain:\ngoto again\nend") ==
          padded_code("01 04 0E:28 05 16 36 0E:32 05 16"));
}

TEST_CASE("every instruction has its spelling") {
    const std::string words =
        "01 02:1 03:2 06:3 07:4 09:128 0F:5 10:6 11:7 12:8 17:9 18:50 19:48 1A:10 1B:11 1C:12 1D:13 1E 20:65535 21:0 "
        "22:14 25:0 27:15,1 29:9 2A:1 2C:10,1 2D:0,16 2F:17 30:1,18 31:0,19 32:2 33:20 34:21 35:1 38:0 39:22 04 "
        "1F:9,1 23:10,2 24:11 26:3 28:4,1 2E:1,5 36 37:6,7 13:8,9 14:10,11 15:2 2B:12 08:13 05 16";
    const std::string source = R"(version 1
rules retail

section events

script script_0 when story >= 1 and story < 2 and segment == 3 and square == 4 and vehicle == foot and x < 5 )"
                               "and y < 6 and x > 7 and y > 8 and sees 9 and taking_off ragnarok and landing garden "
                               "and touches 10 and touches_prop 11 and faces 12 and faces_prop 13 and never and "
                               "pressed any and not was_on_trigger and triangle == 14 and context == free and bit 15 "
                               "and answered 9 and answer == 1 and ready 10 and var 0 == 16 and random < 17 and "
                               "var 1 < 18 and var 0 > 19 and on_trigger == 2 and ground == 20 and last_battle == 21 "
                               R"(and won and not moving and battle_flag == 22
    show 9, 1
    ask 10, 2
    close 11
    set context = 3
    set bit 4 = 1
    set var 1 = 5
    consume
    give 6, 7
    spawn 8, 9
    spawn_too 10, 11
    station 2
    battle 12
    field 13
end
)";
    CHECK(assembled(source) == padded_code(words));
    CHECK(source_of(padded_code(words)) == source);
}

TEST_CASE("under the reference rules a source gives the page's own example") {
    const std::string source =
        "version 1\nrules reference\n\nsection events\n\nscript script_0\n    if story >= 10 and story < 20\n"
        "        field 1\n    else if var 0 > 30\n        field 2\n    else\n        field 3\n    end\nend\n";
    const Code code = padded_code("0A 01 02:10 01 03:20 0B 08:1 05 0C 01 30:0,30 0B 08:2 05 0D 08:3 05 16");
    CHECK(assembled(source) == code);
    CHECK(source_of(code, RuleSet::kReference) == source);
}

TEST_CASE("nested ifs and guards mean what they say under both rule sets") {
    const RuleSet rules = GENERATE(RuleSet::kRetail, RuleSet::kReference);
    const Code code = assembled(script::source_header(rules) + R"(
        script a when bit 0
            if bit 1
                if bit 2
                    if bit 3
                        field 1
                    end
                else
                    field 2
                end
            else
                field 3
            end
        end
        script b
            field 4
        end)");
    for (int bits = 0; bits < 16; ++bits) {
        ScriptFixture vm(rules);
        vm.load(Section::kEventScripts, code);
        vm.state.save.world.bits[0] = static_cast<std::uint8_t>(bits);
        const int expected = (bits & 1) == 0 ? 4 : (bits & 2) == 0 ? 3 : (bits & 4) == 0 ? 2 : bits == 15 ? 1 : 4;
        CHECK(vm.events() == "field " + std::to_string(expected));
    }
    CHECK(script::check(code, Section::kEventScripts, rules).empty());
}

TEST_CASE("letter case, line ends, a byte order mark and spacing do not matter") {
    const Code code = padded_code("01 02:31 04 1F:9,2 05 16");
    CHECK(assembled("\xEF\xBB\xBFSCRIPT Town  WHEN Story>=0X1f\r\n\r\n\tShow 9 ,\r\n 2 # é\r\nEnd  ") == code);
    CHECK(assembled("script town when story >= 31\rshow 9, 2\rend\r") == code);
}

TEST_CASE("errors give the line, the column and the cause") {
    for (const auto& [source, message] : std::vector<std::pair<std::string, std::string>>{
             {"script a\r\n  feld 1\r\nend", "line 2, column 3: expected an action, found 'feld'"},
             {"script a when story > 1\nend", "line 1, column 21: expected '>=' or '<', found '>'"},
             {"script a\n field gate\nend", "line 2, column 8: no constant is called 'gate'"},
             {"script a\n give 1, 256\nend", "line 2, column 10: 256 does not fit here: the range is 0 to 255"},
             {"script a\n field -1\nend", "line 2, column 8: -1 does not fit"},
             {"script a\n field 99999999999\nend", "line 2, column 8: '99999999999' is not a number"},
             {"script a\n field 1 2\nend", "line 2, column 10: expected the end of the line"},
             {"script a\n goto b\nend", "line 2, column 7: this section has no label 'b'"},
             {"script a\nend\nscript A\nend", "line 3, column 8: this section already has a 'a'"},
             {"\nscript a\n field 1\nscript b\nend", "line 2, column 1: this 'script' has no 'end'"},
             {"script a\n if never\n  field 1", "line 2, column 2: this 'if' has no 'end'"},
             {"script a\n consume\n if never\n end\nend", "line 3, column 2: an 'if' cannot follow actions"},
             {"script a\n if never\n end\n consume\nend", "line 4, column 2: nothing can follow an 'if'"},
             {"script a\n if never\n else\n else\n end\nend", "line 4, column 2: expected 'end'"},
             {"end", "line 1, column 1: this 'end' is in no script"},
             {"script a when not story < 1\nend", "line 1, column 19: the bytecode has no opposite of 'story'"},
             {"script a when won or moving\nend", "line 1, column 19: the bytecode has no 'or'"},
             {"script a when escaped\nend", "line 1, column 15: expected a condition of this rule set"},
             {"const a = 1\nconst a = 2", "line 2, column 7: 'a' is already defined"},
             {"condition won = never", "line 1, column 11: 'won' is a word of the language"},
             {"text 1 = \"é\" ?", "line 1, column 14: '?' has no meaning here"},
             {"text 1 = \"a", "line 1, column 10: this string has no closing quote"},
             {"text 1 = \"a@\"", "line 1, column 10: the game's text has no '@'"},
             {"section towns", "line 1, column 9: expected 'events'"},
             {"version 2", "line 1, column 1: this psxworld reads version 1"}}) {
        CHECK_THAT(error_of(source), Catch::Matchers::StartsWith("a.wms: " + message));
    }
}

TEST_CASE("sources past the limits are refused") {
    std::string deep = "script a\n";
    std::string doubling = "condition c0 = never\n";
    std::string wide;
    for (int i = 0; i < 40; ++i) {
        deep += "if never\n";
        const std::string last = "c" + std::to_string(i);
        doubling.append("condition c").append(std::to_string(i + 1)).append(" = ").append(last);
        doubling.append(" and ").append(last).append("\n");
        wide = i == 8 ? doubling : wide;
    }
    CHECK(test::contains(error_of(deep), "line 18, column 1: ifs nest at most 16 deep"));
    CHECK(test::contains(error_of(doubling), "line 10, column 23: a test has at most 256 conditions"));
    wide.resize(wide.find("condition c9"));
    for (int i = 0; i < 1100; ++i) {
        wide.append("script s").append(std::to_string(i)).append(" when c8\nend\n");
    }
    CHECK(test::contains(error_of(wide), "at most 1 MiB"));
}

TEST_CASE("odd sections come back as the same bytes, and stay readable where they can") {
    Code unsorted = code_of("01 04 0E:44 05 16 / 01 04 28:1,1 08:2 05 16 1234:5 26:14,1");
    std::swap_ranges(unsorted.begin(), unsorted.begin() + 4, unsorted.begin() + 4);
    unsorted.push_back(7);
    CHECK(source_of(unsorted) == R"(version 1
rules retail

section events
table script_0, script_1
unpadded

script script_1
    goto at_002c
end

script script_0
    set bit 1 = 1
at_002c:
    field 2
end
    .word 0x1234, 0x0005
    .word 0xFF26, 0x010E
    .byte 0x07
)");
    for (const Code& code : {unsorted, Code(), Code{1}, Code(4), Code(12), Code{4, 0, 0, 0, 5, 0xFF, 0, 0},
                             Code(9, 0xFF), code_of("01 / / 02:1 / 04 08:1 / 05 16")}) {
        CHECK(assembled(source_of(code)) == code);
    }
}

TEST_CASE("any section survives dis and asm") {
    std::mt19937 random(4);
    int structured = 0;
    for (int round = 0; round < 3000; ++round) {
        const Code code = random_section(random);
        const std::string source = source_of(code, round % 3 == 0 ? RuleSet::kReference : RuleSet::kRetail);
        CAPTURE(round, source);
        REQUIRE(assembled(source) == code);
        structured += test::contains(source, "\n    else if ") ? 1 : 0;
    }
    CHECK(structured > 300);
}

TEST_CASE("any bytes end within the budget, and what check passes never faults") {
    std::mt19937 random(5);
    int faulty = 0;
    int clean = 0;
    for (int round = 0; round < 6000; ++round) {
        const Code code = random_section(random);
        const RuleSet rules = round % 2 == 0 ? RuleSet::kReference : RuleSet::kRetail;
        CAPTURE(round);
        ScriptFixture vm(rules);
        for (const script::SectionName& entry : script::kScriptSections) {
            vm.load(entry.section, code);
        }
        vm.state.save.story = static_cast<std::uint16_t>(random());
        vm.frame(static_cast<std::uint16_t>(random()));
        faulty += vm.diagnostics.empty() ? 0 : 1;
        if (script::check(code, Section::kEventScripts, rules).empty()) {
            REQUIRE(vm.diagnostics.empty());
            ++clean;
        }
        find_entrance(vm.context());
        place_at(vm.context(), {1, 2});
        find_station(vm.context());
        find_spawns(vm.context());
        REQUIRE(vm.steps <= 5 * 2 * (code.size() + 8192));
    }
    CHECK(faulty > 500);
    CHECK(clean > 100);
}

TEST_CASE("a section of nothing but loops costs one budget, not one for each script") {
    std::string words = "0E:8004";
    for (int script = 1; script < 2000; ++script) {
        words += " / 0E:8004";
    }
    ScriptFixture vm(RuleSet::kReference);
    CHECK(vm.events(words) == "none");
    CHECK(vm.steps == code_of(words).size() + 8192);
}

TEST_CASE("check finds bad jumps and missing ends") {
    CHECK(problems_of("01 02:1 04 0A 1E 0B 08:1 05 0D 28:1,1 05 16 / 01 04 2B:1 05 16").empty());
    CHECK(problems_of("01 04 13:0,0 05", Section::kSpawnScripts).empty());
    CHECK(problems_of("01 04 0E:400 05 16") == "16: this jump lands outside the section, at 0x190");
    CHECK(problems_of("01 04 36 0E:18 05 16") == "20: this jump lands in the middle of an instruction, at 0x12");
    CHECK(problems_of("01 04 0E:0 05 16") == "16: this jump lands in the section's table, at 0x0");
    CHECK(problems_of("01 04 36 0E:16 05 16") == "20: this closes a loop: the script would never end");
    CHECK(problems_of("01 04 36") == "16: missing end: the list of actions runs off the end of the section");
    CHECK(problems_of("01 04 36 16") == "20: missing end: the list of actions before this is not closed");
    CHECK(
        problems_of("01 04 0A 1E 0B 36 05 / 01 04 36 05 16") ==
        "36: missing end: the script runs on into the next script\n40: script 1 never runs: script 0 always hides it");
    CHECK(test::contains(problems_of("0A 01 02:1 0B 08:1 05 16"), "24: this action never runs"));
    CHECK(problems_of("0A 01 02:1 0B 08:1 05 16", Section::kEventScripts, RuleSet::kReference).empty());
    CHECK(problems_of("01 04 36 02:1 1234 05 16") ==
          "20: this condition is never tested: it is in a list of actions\n24: 0x1234 is no opcode");
    CHECK(test::contains(problems_of("01 04 37:1,1 08:1 05 16", Section::kEntranceScripts),
                         "16: this action does nothing"));
}

TEST_CASE("check finds ids out of range, and passes the last in range") {
    const auto problems = [](const std::string& word) {
        const bool condition = Instruction::at(code_of(word), 8).kind() == OpKind::kCondition;
        const Section section = word.starts_with("13")   ? Section::kSpawnScripts
                                : word.starts_with("15") ? Section::kStationScripts
                                                         : Section::kEventScripts;
        return problems_of(condition ? "01 " + word + " 04 36 05 16" : "01 04 " + word + " 05 16", section,
                           RuleSet::kRetail, {200, 3, 10});
    };
    for (const auto& [last, beyond] : {std::pair{"06:767", "06:768"},
                                       {"07:12287", "07:12288"},
                                       {"08:71", "08:72"},
                                       {"09:133", "09:134"},
                                       {"13:73,2", "13:74,2"},
                                       {"13:0,128", "13:0,3"},
                                       {"15:3", "15:4"},
                                       {"17:73", "17:74"},
                                       {"18:48", "18:49"},
                                       {"1F:12,199", "1F:13,0"},
                                       {"1F:0,0", "1F:0,200"},
                                       {"23:9,127", "23:9,128"},
                                       {"24:12", "24:13"},
                                       {"27:63,1", "27:64,1"},
                                       {"28:63,1", "28:64,1"},
                                       {"29:12", "29:13"},
                                       {"2A:1", "2A:2"},
                                       {"2D:1,0", "2D:2,0"},
                                       {"2E:1,0", "2E:2,0"}}) {
        CAPTURE(last, beyond);
        CHECK(problems(last).empty());
        CHECK(!problems(beyond).empty());
    }
}

TEST_CASE("check finds the scripts that an earlier one always hides, and no others") {
    const auto hidden = [](const std::string& first, const std::string& second,
                           Section section = Section::kEventScripts, RuleSet rules = RuleSet::kRetail) {
        return test::contains(problems_of(first + " / " + second, section, rules), "script 1 never runs: script 0");
    };
    const auto when = [](const std::string& guard) { return "01 " + guard + " 04 08:1 05 16"; };
    CHECK(hidden(when(""), when("02:5")));
    CHECK(hidden(when("06:9 02:5"), when("02:6 27:1,1 06:9")));
    CHECK(hidden(when("09:132 0F:10"), when("09:133 0F:9")));
    CHECK(hidden(when("02:5"), "01 04 0A 02:7 0B 08:2 05 0C 02:5 0B 08:3 05 16"));
    CHECK(hidden("01 04 0A 27:1,1 0B 08:1 05 0D 08:2 05 16", when("")));
    CHECK(!hidden(when("02:5"), when("02:4")));
    CHECK(!hidden(when("03:5"), when("03:6")));
    CHECK(!hidden(when("09:133"), when("09:132")));
    CHECK(!hidden(when("2F:9"), when("2F:9")));
    CHECK(!hidden(when("02:5"), "01 04 0A 02:7 0B 08:2 05 0D 08:3 05 16"));

    const std::string failing_branch = "01 06:9 04 0A 02:5 0B 08:1 05 16";
    CHECK(!hidden(failing_branch, when("06:9")));
    CHECK(hidden(failing_branch, when("06:9"), Section::kEntranceScripts));
    CHECK(!hidden("04 36 05 16", "04 36 05 16", Section::kEventScripts, RuleSet::kReference));
    CHECK(hidden("04 36 08:1 05 16", "04 36 05 16", Section::kEventScripts, RuleSet::kReference));
}

TEST_CASE("text is encoded as the game's western releases have it") {
    CHECK(script::encode_text("Fuel: 5") == Code{0x4A, 0x73, 0x63, 0x6A, 0x2D, 0x20, 0x26});
    CHECK(script::encode_text("%_Azß àœ[□』;×↓♫↑™>®") == Code{0x2B, 0x44, 0x45, 0x78, 0x90, 0x20, 0x91, 0xA7, 0xA9,
                                                              0xB0, 0xB3, 0xB5, 0xB8, 0xBB, 0xC3, 0xC5, 0xC9, 0xCB,
                                                              0xE2});
    CHECK(script::encode_text("{Red}\n{page}{blinking white}{wait 8}{button cross}{xB1}") ==
          Code{0x06, 0x23, 0x02, 0x01, 0x06, 0x2F, 0x09, 0x28, 0x05, 0x26, 0xB1});
    CHECK(script::decode_text(Code{0xE8, 0xE9, 0xED, 0xF6, 0xFE, 0xFF, 0x00, 0x45}) == "ine HP w Sag");
    CHECK_THROWS_AS(script::encode_text("{pink}"), std::invalid_argument);
    CHECK_THROWS_AS(script::encode_text("\xC3"), std::invalid_argument);
    for (int byte = 1; byte < 0xE8; ++byte) {
        for (const int next : {0x01, 0x23, 0x7F}) {
            const Code text = {static_cast<std::uint8_t>(byte), static_cast<std::uint8_t>(next)};
            CHECK(script::encode_text(script::decode_text(text)) == text);
        }
    }
}

}  // namespace psx::world
