#include <fmt/format.h>
#include <set>
#include <sstream>

#include "tools/script/text_codec.hpp"

#include "tests/tools/mod/fixtures.hpp"

namespace psx::kit {
namespace {

/// The cells of a line of our own files, which have no line break inside a cell.
std::vector<std::string> cells_of(std::string_view line) {
    std::vector<std::string> cells(1);
    bool quoted = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '"' && !(quoted && line.substr(i).starts_with("\"\""))) {
            quoted = !quoted;
        } else if (line[i] == ',' && !quoted) {
            cells.emplace_back();
        } else {
            cells.back() += line[i];
            i += line[i] == '"' ? 1 : 0;
        }
    }
    return cells;
}

/// As a spreadsheet in a European locale saves it: a byte order mark, semicolons, quotation marks around every cell, CR
/// LF, and empty cells and rows.
std::string resaved(const std::string& csv) {
    std::string saved = "\xEF\xBB\xBF";
    std::istringstream lines(csv.starts_with(saved) ? csv.substr(3) : csv);
    for (std::string line; std::getline(lines, line);) {
        for (const std::string& cell : cells_of(line)) {
            saved += '"';
            for (const char c : cell) {
                saved += c == '"' ? "\"\"" : std::string(1, c);
            }
            saved += "\";";
        }
        saved += ";\r\n;;;\r\n";
    }
    return saved;
}

Bytes string_of(const BuildResult& result, std::size_t number) {
    const world::Bytes bytes = script::text_bytes(world::OffsetList(result.world().section(Section::kTexts))[number]);
    return {bytes.begin(), bytes.end()};
}

}  // namespace

TEST_CASE("tables that a spreadsheet has saved again give the same bytes") {
    MemoryProject project = demo_project();
    int tables = 0;
    for (const auto& [name, source] : demo_project().files) {
        if (name.ends_with(".csv")) {
            project.set_text(name, resaved(project.text(name)));
            ++tables;
        }
    }
    const BuildResult result = project.build();
    CHECK(tables >= 25);
    CHECK(changed_names(result).empty());
    CHECK(result.warnings.empty());
}

TEST_CASE("columns and numbered rows may be in any order and letter case, with a column of notes") {
    MemoryProject project = level_project();
    project.set_text("tables/spawn-places.csv",
                     "Note\tRoll\tYaw\tAltitude\tY\tX\tPlace\nthe second, \"mine\"\t-1\t0x400\t-3\t 2 "
                     "\t1.0\t1\n\t0\t0\t0\t0\t0\t00\n");
    const BuildResult result = project.build();
    CHECK(same_bytes(result.world().section(Section::kSpawnPlaces).subspan(16),
                     from_hex("01 00 00 00 FD FF FF FF FE FF FF FF 00 04 FF FF 00 00 00 00")));
}

TEST_CASE("an edit of a table changes just its bytes") {
    const auto [name, row, edited, section, offset, bytes] =
        GENERATE(table<const char*, const char*, const char*, Section, std::size_t, const char*>(
            {{"regions", "\n305,0", "\n305,9", Section::kRegions, 305, "09"},
             {"encounters", "\n0,4,0", "\n0,6,258", Section::kEncounterSets, 5, "06 02 01"},
             {"encounter-groups", "\n0,8,", "\n0,77,", Section::kEncounterRates, 0, "4D"},
             {"encounter-groups", "\n1,1,20,", "\n1,1,513,", Section::kEncounterScenes, 16, "01 02"},
             {"color-zones", "0,0,0,0,#686E80", "0,0,0,0,#0102ff", Section::kZones, 0, "01 02 FF"}}));
    INFO(name);
    MemoryProject project = demo_project();
    project.replace(fmt::format("tables/{}.csv", name), row, edited);
    const BuildResult result = project.build();
    const Bytes& original = result.built.original[GameFile::kWmset];
    const world::Bytes old_section = result.built.original.section(section);
    const std::size_t in_section = section == Section::kZones ? world::read_u32(old_section, 0) + 12 : offset;
    Bytes expected = original;
    place(expected, old_section.data() - original.data() + in_section, from_hex(bytes));
    CHECK(changed_names(result) == "wmsetus.obj");
    CHECK(same_bytes(result.world()[GameFile::kWmset], expected));
}

TEST_CASE("a rail takes new points and stations") {
    MemoryProject project = level_project();
    project.set_text("tables/rails.csv", project.text("tables/rails.csv") + "2,3,100,200,-300\n");
    project.replace("tables/rail-stations.csv", "\n2,0,1,1", "\n2,0,3,0");
    const BuildResult result = project.build();
    const world::Rail& rail = world::records<world::Rail>(result.world()[GameFile::kRail])[2];
    CHECK(rail.point_count == 4);
    CHECK(rail.points[3].at == gte::Vector{100, -300, -200});
    CHECK((rail.stops_forward[0] == 3 && rail.stops_backward[0] == 0));
}

TEST_CASE("a mistake in a table is refused with its line and column") {
    const auto [rows, message] = GENERATE(table<const char*, const char*>(
        {{"0,1.234,0,0,0,0\n", "line 2, column x: '1.234' is not a whole number"},
         {"0,\"1,000\",0,0,0,0\n", "line 2, column x: '1,000' is not a whole number"},
         {"0,=A1,0,0,0,0\n", "line 2, column x"},
         {"#REF!,,,,,\n", "line 2, column place"},
         {"0,0,0,0,65536,0\n", "line 2, column yaw: '65536' is not a whole number from 0 to 65535"},
         {"0,0,0,0,0\n", "line 2, column roll"},
         {"0,0,0,0,0,0,7\n", "line 2: '7' is in no column"},
         {"0,0,0,0,0,0\n\n0,0,0,0,0,0\n", "line 4, column place: 0 is also the number of line 2"},
         {"0,0,0,0,0,0\n2,0,0,0,0,0\n", "line 3, column place: there is a row 2 but no row 1"},
         {"0,0,0,0,0,\"0\n1,0,0,0,0,0\n", "line 2: a quotation mark is never closed"},
         {"\xE9\n", "not UTF-8"}}));
    MemoryProject project = level_project();
    project.set_text("tables/spawn-places.csv", std::string("place,x,y,altitude,yaw,roll\n") + rows);
    std::string refusal = refusal_of(project);
    std::ranges::replace(refusal, '"', '\'');
    CHECK(refusal.starts_with("tables/spawn-places.csv: "));
    CHECK_SAYS(refusal, message);
}

TEST_CASE("a table's columns must all be there, and be known") {
    MemoryProject project = level_project();
    project.set_text("tables/spawn-places.csv", "place,x,y,altitude,yaw\n");
    CHECK_SAYS(refusal_of(project), "line 1: the column roll is missing");
    project.set_text("tables/spawn-places.csv", "place,x,y,altitude,yaw,rol\n");
    CHECK_SAYS(refusal_of(project), "did you mean 'roll'");
    project.set_text("tables/spawn-places.csv", "");
    CHECK_SAYS(refusal_of(project), "no row names the columns");
}

TEST_CASE("text that a spreadsheet would run or rewrite stays text") {
    const std::vector<std::string> texts = {"=1+1", "+5 gil", "-HP", "007",  "1/2", "May 1",
                                            "TRUE", " a",     "a ",  "'tis", "#1",  "a,b;c"};
    MemoryProject project = level_project();
    std::string rows = "number,text\n";
    for (std::size_t i = 0; i < texts.size(); ++i) {
        rows += fmt::format("{},\"{}\"\n", i, texts[i]);
    }
    project.set_text("text/dialogue.csv", rows);
    const BuildResult typed = project.build();
    CHECK(string_of(typed, 0) == from_hex("33 22 31 22"));

    FileSet world = small_world();
    file_in(world, "wmsetus.obj") = typed.world()[GameFile::kWmset];
    MemoryProject again = MemoryProject::of(world, {});
    CHECK_SAYS(again.text("text/dialogue.csv"),
               "0,{}=1+1\n1,{}+5 gil\n2,{}-HP\n3,{}007\n4,{}1/2\n5,{}May 1\n6,{}TRUE\n7,{} a\n8,a "
               "{}\n9,{}'tis\n10,{}#1\n11,\"a,b;c\"\n");
    again.set_text("text/dialogue.csv", resaved(again.text("text/dialogue.csv")));
    CHECK(changed_names(again.build()).empty());

    again.replace("text/dialogue.csv", "{}=1+1", "#NAME?");
    CHECK_SAYS(refusal_of(again), "is a spreadsheet's error");
}

TEST_CASE("a string keeps its packed letters until its row is edited") {
    MemoryProject project = level_project();
    project.set_text("text/dialogue.csv", "number,text\n0,{in}k\n1,\"a\r\nb\"\n");
    FileSet world = small_world();
    file_in(world, "wmsetus.obj") = project.build().world()[GameFile::kWmset];
    project = MemoryProject::of(world, {});
    project.replace("text/dialogue.csv", "1,a\\nb", "1,a\\nc");
    const BuildResult result = project.build();
    CHECK_SAYS(project.text("text/dialogue.csv"), "\n0,ink\n");
    CHECK(string_of(result, 0) == from_hex("E8 69"));
    CHECK(string_of(result, 1) == from_hex("5F 02 61"));
}

TEST_CASE("the strings that the game's program names may change, but not move") {
    MemoryProject project = level_project();
    project.set_text("text/dialogue.csv", "number,text\n0,New\n1,Fuel: 5\n");
    CHECK_SAYS(refusal_of(project), "text/dialogue.csv: number 1: this was string 0");
}

TEST_CASE("a project's file with a wrong name is not passed over in silence") {
    MemoryProject project = level_project();
    project.set_text("tables/spawn_places.csv", "");
    CHECK_SAYS(project.build().warnings, "tables/spawn_places.csv: is not used");
}

TEST_CASE("the manifest is checked, and so are the original files") {
    MemoryProject project = level_project();
    project.replace("mod.toml", "format = 1", "format = 2\nfuture = 1");
    CHECK_SAYS(refusal_of(project), "needs a newer psxworld");
    project.set_text("mod.toml", "format = 1\nnmae = 'x'\n");
    CHECK_SAYS(refusal_of(project), "mod.toml: line 2: there is no setting");
    project = level_project();
    project.set("original/world/dat/rail.obj", Bytes(2048));
    CHECK_SAYS(refusal_of(project), "original/world/dat/rail.obj: is missing or has been changed");
}

}  // namespace psx::kit
