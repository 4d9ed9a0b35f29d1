#include "platform/files/file_io.hpp"
#include "tests/support/harness.hpp"
#include "tools/script/text_codec.hpp"
#include "tools/writers/wmset.hpp"

#include "tests/world/script/script_fixture.hpp"

namespace psx::world {
namespace {

struct ScriptFilesFixture {
    std::string put(const std::string& name, const auto& content) const {
        files::write_file(folder / name, content);
        return path(name);
    }
    std::string path(const std::string& name) const { return (folder / name).string(); }
    Code get(const std::string& name) const { return files::read_file(folder / name, 1 << 20); }

    test::TempDir folder;
};

std::string last_line(const test::Outcome& outcome) {
    REQUIRE(outcome.status == 0);
    const std::string text = outcome.out.substr(0, outcome.out.size() - 1);
    return text.substr(text.rfind('\n') + 1);
}

writers::Wmset sample_wmset() {
    writers::Wmset wmset;
    for (std::size_t i = 0; i < wmset.sections.size(); ++i) {
        wmset.sections[i] = Code(8 + 4 * i, static_cast<std::uint8_t>(i));
    }
    wmset[Section::kEntranceScripts] = code_of("01 06:400 04 08:1 05 16 0000");
    wmset[Section::kSpawnScripts] = code_of("01 04 13:0,255 05 0000");
    wmset[Section::kStationScripts] = Code(4);
    wmset[Section::kEventScripts] = code_of("01 02:5 04 1F:9,1 05 16 0000");
    wmset[Section::kTexts] = script::text_section({{0, {0xE8}}, {1, script::encode_text("Well\nmet")}});
    return wmset;
}

}  // namespace

TEST_CASE("script dis and asm give a whole wmset file back, and change only what the source has") {
    const ScriptFilesFixture fixture;
    writers::Wmset wmset = sample_wmset();
    const std::string base = fixture.put("game.bin", writers::write_wmset(wmset));
    const test::Outcome listing = test::psxworld({"script", "dis", base});
    CHECK(test::contains(listing.out, "script script_0 when story >= 5\n    show 9, 1  # Well met\nend"));
    CHECK(test::psxworld(
              {"script", "asm", fixture.put("all.wms", listing.out), "--wmset", base, "-o", fixture.path("same")})
              .status == 0);
    CHECK(fixture.get("same") == fixture.get("game.bin"));

    const std::string edit =
        fixture.put("edit.wms", std::string("text 3 = \"A\"\nsection entrances\nscript a\nfield 2\nend\n"));
    CHECK(test::psxworld({"script", "asm", edit, "--wmset", base, "--out", fixture.path("new/edited")}).status == 0);
    const test::Outcome in_place = test::psxworld({"script", "asm", edit, "--wmset", base, "--out", base});
    CHECK((in_place.status == 2 && fixture.get("same") == fixture.get("game.bin")));
    wmset[Section::kEntranceScripts] = code_of("01 04 08:2 05 16 0000");
    wmset[Section::kTexts] = script::text_section({{0, {0xE8}}, {1, script::encode_text("Well\nmet")}, {3, {0x45}}});
    CHECK(fixture.get("new/edited") == writers::write_wmset(wmset));

    const test::Outcome several = test::psxworld({"script", "asm", fixture.path("all.wms"), "-o", fixture.path("raw")});
    CHECK((several.status == 2 && test::contains(several.err, "--section")));
    CHECK(test::psxworld({"script", "asm", fixture.path("all.wms"), "--section", "spawns", "-o", fixture.path("raw")})
              .status == 0);
    CHECK(fixture.get("raw") == wmset[Section::kSpawnScripts]);
}

TEST_CASE("a raw section of 48 scripts is not taken for a wmset file") {
    const ScriptFilesFixture fixture;
    std::string words = "01 1E 04 36 05 16";
    for (int script = 1; script < 48; ++script) {
        words += " / 01 04 2B:7 05 16";
    }
    const std::string raw = fixture.put("raw.bin", code_of(words));
    CHECK(test::psxworld({"script", "dis", raw, "--out", fixture.path("raw.wms")}).status == 0);
    CHECK(test::psxworld({"script", "asm", fixture.path("raw.wms"), "--out", fixture.path("back.bin")}).status == 0);
    CHECK(fixture.get("back.bin") == code_of(words));
    CHECK(last_line(test::psxworld({"script", "trace", raw})) == "battle 7");
}

TEST_CASE("bad input to the script commands names the file and the place, and writes nothing") {
    const ScriptFilesFixture fixture;
    const std::string old = fixture.put("old.bin", Code{1, 2, 3});
    const test::Outcome typo =
        test::psxworld({"script", "asm", fixture.put("a.wms", std::string("script a\n feld 1\n")), "-o", old});
    CHECK((typo.status == 2 && test::contains(typo.err, "a.wms: line 2, column 2")));
    CHECK(fixture.get("old.bin") == Code{1, 2, 3});

    Code cut = writers::write_wmset(sample_wmset());
    cut.resize(1000);
    const test::Outcome damaged = test::psxworld({"script", "dis", fixture.put("cut.bin", cut)});
    CHECK((damaged.status == 2 && test::contains(damaged.err, "cut short")));
    CHECK(test::psxworld({"script", "check", fixture.path("absent")}).status == 2);
    for (const char* setting : {"story", "story=65536", "bit64=1", "bit=1", "story2=1", "bit0=2", "color=1", "x=1.5"}) {
        const test::Outcome outcome = test::psxworld({"script", "trace", old, "--set", setting});
        CHECK((outcome.status == 2 && test::contains(outcome.err, setting)));
    }
}

TEST_CASE("script check exits with 1 and points into the source") {
    const ScriptFilesFixture fixture;
    const std::string base = fixture.put("wmsetus.obj", writers::write_wmset(sample_wmset()));
    CHECK(last_line(test::psxworld({"script", "check", base})) == "3 scripts, 0 problems");
    const std::string source =
        fixture.put("a.wms", std::string("script a\n  show 9, 2\nend\nscript b\n  field 1\nend\n"));
    const test::Outcome outcome = test::psxworld({"script", "check", source, "--wmset", base});
    CHECK(outcome.status == 1);
    CHECK(outcome.out ==
          source + ": line 2, column 3: there is no text 2: the last is 1\n" + source +
              ": line 4, column 1: script 1 never runs: script 0 always hides it\n2 scripts, 2 problems\n");
}

TEST_CASE("script trace shows the values compared and the branch taken") {
    const ScriptFilesFixture fixture;
    const std::string raw = fixture.put("raw.bin", code_of("01 02:10 04 0A 09:48 0B 08:1 05 0D 2B:3 05 16"));
    CHECK(test::psxworld({"script", "trace", raw, "--set", "story=12", "--set", "vehicle=50"}).out == R"(script 0
  0008  .guard
  000C  story >= 10              story is 12: true
  0010  .body                    the guard holds
  0014  .if
  0018  vehicle == garden        vehicle is 50: false, so the branch is skipped
  001C  .then                    skipped
  0020  field 1                  skipped
  0024  .done                    skipped
  0028  .else                    this branch is taken
  002C  battle 3                 runs
battle 3
)");
    CHECK(last_line(test::psxworld({"script", "trace", raw})) == "none");
    CHECK(last_line(test::psxworld({"script", "trace", "--set", "STORY = 0xA", "--set", "vehicle=Garden", raw})) ==
          "field 1");

    const test::Outcome loop = test::psxworld({"script", "trace", fixture.put("loop.bin", code_of("01 0E:8"))});
    CHECK(last_line(loop) == "none");
    CHECK(test::contains(loop.err, "loop.bin: section events, offset 0x8: a script loops"));
}

TEST_CASE("every setting of script trace reaches its condition") {
    const ScriptFilesFixture fixture;
    const std::string raw = fixture.put(
        "raw.bin",
        code_of("0A 06:367 11:8190 12:8189 2D:0,3 30:1,4 27:63,1 27:0,0 25:14 20:64 38:1 33:8 22:5 32:0 21:1 "
                "17:70 1A:71 1C:71 2C:9,1 29:10 2A:1 34:712 35:1 39:6 2F:61216 0B 08:9 05 16"));
    std::vector<std::string> command = {"script", "trace", raw, "--rules", "Reference"};
    for (const char* setting : {"x=-1",
                                "y=-2",
                                "var0=3",
                                "var1=5",
                                "bit63=1",
                                "context=held",
                                "pressed=cross+up",
                                "moving=1",
                                "ground=8",
                                "triangle=5",
                                "on_trigger=1",
                                "was_on_trigger=1",
                                "sees=70",
                                "touches=71",
                                "ready9=1",
                                "answer10=1",
                                "last_battle=712",
                                "battle_result=2",
                                "battle_flag=6",
                                "seed=1"}) {
        command.insert(command.end(), {"--set", setting});
    }
    CHECK(last_line(test::psxworld(command)) == "field 9");
}

TEST_CASE("script trace runs the other sections of a wmset file") {
    const ScriptFilesFixture fixture;
    const std::string base = fixture.put("wmsetus.obj", writers::write_wmset(sample_wmset()));
    const auto entrances = [&](std::vector<std::string> more) {
        more.insert(more.begin(), {"script", "trace", base, "--section", "entrances"});
        return last_line(test::psxworld(more));
    };
    CHECK(entrances({}) == "field 1");
    CHECK(entrances({"--set", "on_trigger=0"}) == "none");
    CHECK(entrances({"--set", "on_trigger=0", "--wildcard"}) == "field 1");
    CHECK(entrances({"--set", "x=8192", "--wildcard"}) == "none");
    CHECK(last_line(test::psxworld({"script", "trace", base, "--section", "spawns"})) == "spawn 1");
}

}  // namespace psx::world
