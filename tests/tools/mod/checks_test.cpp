#include <fmt/format.h>

#include "tools/checks/checks.hpp"
#include "tools/script/text_codec.hpp"
#include "tools/writers/wmset.hpp"
#include "world/data/texl.hpp"

#include "tests/tools/mod/fixtures.hpp"

namespace psx::kit {
namespace {

/// The demo, with bytes patched by hand.
struct PatchedDemo {
    mod::WorldFiles files{as_game_files(demo_world())};

    std::size_t section_at(Section section) const {
        return files.section(section).data() - files[GameFile::kWmset].data();
    }
    /// Where the corner of a picture's image is stored.
    std::size_t corner_at(Section section, std::size_t picture) const {
        const world::OffsetList list(files.section(section));
        return section_at(section) + list.offset(picture) + 8 + world::read_u32(list[picture], 8) + 4;
    }
    std::size_t block_at(std::size_t segment, std::size_t block) const {
        return segment * world::kSegmentBytes +
               world::read_u32(files[GameFile::kWmx], segment * world::kSegmentBytes + 4 + 4 * block);
    }
    /// The first land triangle of that block.
    std::uint8_t* land_triangle(std::size_t segment, std::size_t block) {
        std::uint8_t* triangle = &files[GameFile::kWmx][block_at(segment, block) + 4];
        while ((triangle[14] & 0x60) != 0) {
            triangle += 16;
        }
        return triangle;
    }

    std::string issues() const {
        std::string lines;
        for (const checks::Issue& issue : checks::summarize(checks::check_world(game::Game(files.as_game_files(""))))) {
            constexpr std::array kLevels = {"note", "warning", "fault"};
            lines += fmt::format("{}: {}: {}\n", kLevels[static_cast<std::size_t>(issue.level)],
                                 issue.subject.describe(), issue.cause);
        }
        return lines;
    }
};

}  // namespace

TEST_CASE("the demo breaks no rule") { CHECK(PatchedDemo().issues().empty()); }

TEST_CASE("each of the real game's rules for terrain is checked") {
    PatchedDemo demo;
    demo.land_triangle(305, 5)[12] ^= 1;
    demo.land_triangle(306, 5)[6] ^= 64;
    demo.land_triangle(304, 5)[12] ^= 0x80;
    std::uint8_t* const road = demo.land_triangle(273, 5);
    std::ranges::copy(from_hex("90 00 A0 00 90 10 00 1C 60"), road + 6);
    demo.files[GameFile::kWmx][demo.block_at(3, 2) + 3] = 1;
    const std::string issues = demo.issues();
    for (const auto& [place, cause] :
         {std::pair{"fault: segment 305, block 5", "palette must be that of the 64 x 64 cell"},
          {"fault: segment 306, block 5", "UVs must all lie in one"},
          {"warning: segment 304, block 5", "page is not one of the two in its segment's texture set"},
          {"warning: segment 273, block 5", "a road uses u 128 to 191"},
          {"fault: segment 3, block 2", "the fourth byte of a block must be 0"}}) {
        const std::size_t at = issues.find(place);
        REQUIRE(at != std::string::npos);
        CHECK_SAYS(issues.substr(at, issues.find('\n', at) - at), cause);
    }
}

TEST_CASE("each of the real game's rules for wmset is checked") {
    PatchedDemo demo;
    Bytes& wmset = demo.files[GameFile::kWmset];
    const std::size_t texts = demo.section_at(Section::kTexts);
    place_u32(wmset, texts + 8, world::read_u32(wmset, texts + 4));
    place_u32(wmset, demo.corner_at(Section::kWorldPictures, 12) + 4, 0);
    place_u32(wmset, demo.corner_at(Section::kRoadPictures, 0), 800 | 300 << 16);
    place_u32(demo.files[GameFile::kTexl], 19 * world::kTexlSlotBytes + 4, 0);
    for (const Section section :
         {Section::kLateEncounterRates, Section::kLandingPoints, Section::kTemplates, Section::kDrawPoints}) {
        demo.files.replace(section, Bytes(4));
    }
    demo.files.replace(static_cast<Section>(29), Bytes(1 << 20));
    const std::string issues = demo.issues();
    for (const char* expected :
         {"fault: section 13, string 2: the string must start after",
          "fault: section 37, picture 12: the picture is empty",
          "fault: section 38: the road pictures start at (800, 256)", "fault: slot 19: the slot's header",
          "fault: section 4: there are 0 late encounter rates", "fault: section 8: there are 0 landing points",
          "fault: section 33: there are 0 message templates", "fault: section 34: the draw points take 4 bytes",
          "the PC game has room for 1048576"}) {
        CHECK_SAYS(issues, expected);
    }
}

TEST_CASE("a torn seam, an overlap in VRAM and a stale far page are found") {
    PatchedDemo demo;
    Bytes& wmx = demo.files[GameFile::kWmx];
    const std::size_t block = demo.block_at(305, 5);
    for (std::size_t vertex = 0; vertex < wmx[block + 1]; ++vertex) {
        --wmx[block + 4 + 16 * wmx[block] + 8 * vertex + 3];
    }
    Bytes& wmset = demo.files[GameFile::kWmset];
    place_u32(wmset, demo.corner_at(Section::kModelPictures, 15),
              world::read_u32(wmset, demo.corner_at(Section::kModelPictures, 10)));
    for (std::size_t entry = 0; entry < 256; ++entry) {
        place(demo.files[GameFile::kTexl], world::texl_page(0).palette.offset + 2 * entry, from_hex("1F 00"));
    }
    const std::string issues = demo.issues();
    CHECK_SAYS(issues, "the seam with block 5 of segment 305 is torn: the ground's heights differ by 256");
    CHECK_SAYS(issues, "warning: section 41, picture 15: its image at");
    CHECK_SAYS(issues, "overlaps the image of section 41, picture 10 (model 74) in VRAM");
    CHECK_SAYS(issues, "warning: slot 0, cell 0: the far page is stale");
}

TEST_CASE("the real game's files are compared with the published counts, in notes") {
    PatchedDemo demo;
    demo.files.replace(Section::kScenery, Bytes(4));
    demo.files.replace(static_cast<Section>(20), from_text("AKAO"));
    const std::string issues = demo.issues();
    CHECK_SAYS(issues, "note: section 36: has ");
    CHECK_SAYS(issues, " scripts; the English Steam release has 92");
    CHECK_FALSE(contains(issues, "section 34"));
    CHECK_FALSE(contains(issues, "warning"));
}

TEST_CASE("a project's mistakes are named by its own files and lines") {
    MemoryProject project = demo_project();
    project.set_text("scripts/long.wms",
                     "\ntext 63 = \"" + std::string(80, 'W') + "\"\ntext 159 = \"Go?\\nYes\\nNo\"\n");
    project.replace("scripts/events.wms", "section events\n",
                    "section events\nscript mine when pressed triangle\n ask 11, 159\nend\n");
    project.replace("scripts/entrances.wms", "section entrances\n",
                    "section entrances\nscript mine when segment == 100\n field 20\nend\n");
    project.replace("tables/encounters.csv", "\n0,4,0", "\n0,4,999");
    project.replace("text/places.csv", "1,Larkspur", "1," + std::string(80, 'W'));
    const std::string findings = findings_of(project.build());
    CHECK_SAYS(findings, "warning: scripts/long.wms: line 2, column 11: the text is too wide for its window");
    CHECK_SAYS(findings, "warning: text/places.csv: line 5: the text is too wide");
    CHECK_SAYS(findings, "error: scripts/events.wms: line 6, column 2: a question's text must be below 128");
    CHECK_SAYS(findings, "warning: scripts/entrances.wms: line 6, column 2: entrance 20 has no trigger");
    CHECK_SAYS(findings, "error: tables/encounters.csv: line 4: there is no encounter group 999");
}

TEST_CASE("no script of a project is dropped in silence") {
    MemoryProject project = demo_project();
    project.set_text("scripts/mine.wms", "section events\nscript mine when pressed triangle\n show 9, 63\nend\n");
    CHECK_SAYS(refusal_of(project), "scripts/mine.wms: section events is also in scripts/events.wms");
    project.files.erase("scripts/events.wms");
    CHECK_SAYS(project.build().warnings, "scripts/mine.wms: this would drop ");
}

TEST_CASE("text takes the name codes, and deling's spellings") {
    const auto [text, bytes] = GENERATE(table<const char*, const char*>(
        {{"{Squall}{Ward}{Angelo}{Griever}{Boko}", "03 30 03 3A 03 40 03 50 03 60"},
         {"{spell 1}{GF 2}{item 162}{word 4}{word 225}", "0C 21 0C 62 0D C2 0E 24 0F 21"},
         {"{Var1}{Var02}{Varb7}", "04 21 04 32 04 47"},
         {"{Darkgrey}{White}{RedBlink}{dark gray}", "06 20 06 27 06 2B 06 20"},
         {"{Wait008}{Jp010}", "09 28 1C 2A"},
         {"{Galbadia}{Horizon}", "0E 20 0E 27"},
         {"{in}{e }{ w}{HP}{ag}", "E8 E9 F6 ED FF"},
         {"{xba}{x0e2f}{}", "BA 0E 2F"},
         {"A\n{NewPage}\nB\n{page}\n", "45 01 46 02 01 02"}}));
    const Bytes encoded = script::encode_text(text);
    CHECK(encoded == from_hex(bytes));
    CHECK(script::decode_text(script::encode_text(script::decode_text(encoded))) == script::decode_text(encoded));
}

TEST_CASE("a code or a character that the game lacks is refused") {
    for (const char* text : {"{Cloud}", "{Var8}", "{Wait8}", "{x0e2}", "{item 224}", "€", "{red"}) {
        CHECK_THROWS_AS(script::encode_text(text), std::invalid_argument);
    }
    CHECK(script::decode_text(from_hex("03 34 0D C2")) == "{Rinoa}{item 162}");
}

}  // namespace psx::kit
