#include <fmt/format.h>
#include <set>

#include "platform/game/archives.hpp"
#include "platform/game/iroj.hpp"
#include "tools/demo/demo.hpp"

#include "tests/tools/mod/fixtures.hpp"

namespace psx::kit {
namespace {

namespace fs = std::filesystem;

/// A project of the small world, unpacked by the program from a PC archive that also has music.
struct ProjectOnDisk {
    ProjectOnDisk() {
        FileSet members = with_whole_terrain(small_world());
        members.push_back({"world/dat/music0.obj", Bytes(500, 9)});
        write_files(folder / "game", pack_fs("world", members, Method::kLz4));
        REQUIRE(test::psxworld({"mod", "unpack", "--game", folder / "game", "--out", project, "--segments", "0,2-3"})
                    .status == 0);
    }

    void move_spawn_place(const std::string& x) const {
        files::write_file(project / "tables/spawn-places.csv", "place,x,y,altitude,yaw,roll\n0," + x + ",0,0,0,0\n");
    }
    test::Outcome build(const std::string& out, std::vector<std::string> more = {}) const {
        more.insert(more.begin(), {"mod", "build", project, "--out", folder / out});
        return test::psxworld(more);
    }
    int spawn_x_with(const fs::path& mod) const {
        const game::Game game({.path = folder / "game", .mods = {mod}, .open_project = mod::open_project});
        return game.data().spawn_places[0].at.x;
    }

    test::TempDir folder;
    fs::path project = folder / "project";
};

/// Sorted, with spaces between, and without hidden files.
std::string files_under(const fs::path& folder) {
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file() && !entry.path().filename().string().starts_with('.')) {
            names.insert(entry.path().lexically_relative(folder).generic_string());
        }
    }
    std::string list;
    for (const std::string& name : names) {
        list += (list.empty() ? "" : " ") + name;
    }
    return list;
}

Bytes bytes_at(const fs::path& path) { return files::read_file(path, 64 << 20); }

std::string iroj_refusal(const Bytes& archive) {
    try {
        for (const game::ListedFile& member : game::list_iroj(game::Source::of_bytes("a.iroj", archive))) {
            member.open();
        }
        return "";
    } catch (const files::InputError& error) {
        return error.what();
    }
}

}  // namespace

TEST_CASE("each layout has only what changed, and --mod reads it", "[unsanitized]") {
    const ProjectOnDisk mod;
    const test::TempDir& folder = mod.folder;
    CHECK(files_under(mod.project / "terrain") == "segment-000.glb segment-002.glb segment-003.glb");
    mod.move_spawn_place("777");
    CHECK(mod.spawn_x_with(mod.project) == 777);
    for (const auto& [layout, names] :
         {std::pair{
              "loose",
              "world/dat/rail.obj world/dat/texl.obj world/dat/wmsetus.obj world/dat/wmx.obj world/esk/chara.one"},
          {"ffnx", "direct/world/dat/wmsetus.obj"},
          {"iroj", "mod.iroj"},
          {"demaster", "DEMASTER_EXP/data/world.fi DEMASTER_EXP/data/world.fl DEMASTER_EXP/data/world.fs"}}) {
        INFO(layout);
        REQUIRE(mod.build(layout, {"--as", layout}).status == 0);
        CHECK(files_under(folder / layout) == names);
        CHECK(mod.spawn_x_with(folder / layout) == 777);
    }
    const game::Listing packed = game::list_iroj(game::Source::of_file(folder / "iroj/mod.iroj"));
    REQUIRE(packed.size() == 2);
    CHECK((packed[0].path == "mod.xml" && packed[1].path == "direct/world/dat/wmsetus.obj"));

    // Demaster's archive keeps the list of names, and the members that are not ours as they were packed.
    const fs::path data = folder / "demaster/DEMASTER_EXP/data";
    CHECK(bytes_at(data / "world.fl") == bytes_at(folder / "game/world.fl"));
    const Bytes index = bytes_at(data / "world.fi");
    CHECK((world::read_u32(index, 3 * 12 + 8) == 0 && world::read_u32(index, 5 * 12 + 8) == 2));
    const game::Listing members =
        game::list_fs_archive(game::Source::of_file(data / "world.fs"), game::Source::of_file(data / "world.fi"),
                              game::Source::of_file(data / "world.fl"));
    CHECK(members[5].open().read_all(1000) == Bytes(500, 9));

    // A file that the project no longer changes leaves the mod.
    mod.move_spawn_place("0");
    REQUIRE(mod.build("ffnx", {"--as", "ffnx"}).status == 0);
    CHECK(files_under(folder / "ffnx").empty());
}

TEST_CASE("a failed build or unpack loses nothing", "[unsanitized]") {
    const ProjectOnDisk mod;
    const fs::path built = mod.folder / "out/world/dat/wmsetus.obj";
    mod.move_spawn_place("1");
    REQUIRE(mod.build("out").status == 0);
    const Bytes last_build = bytes_at(built);

    mod.move_spawn_place("two");
    const test::Outcome bad = mod.build("out");
    CHECK(bad.status == 2);
    CHECK_SAYS(bad.err, "spawn-places.csv: line 2, column x");
    // A place off the map is only a warning, unless the build is strict.
    mod.move_spawn_place("999999");
    CHECK(mod.build("out", {"--strict"}).status == 1);
    CHECK(bytes_at(built) == last_build);

    // Unpacking again adds what is missing, and leaves the edit.
    REQUIRE(test::psxworld({"mod", "unpack", "--game", mod.folder / "game", "--out", mod.project, "--segments", "7"})
                .status == 0);
    CHECK(fs::exists(mod.project / "terrain/segment-007.glb"));
    CHECK(mod.spawn_x_with(mod.project) == 999999);
    CHECK(test::psxworld({"mod", "unpack", "--out", mod.project, "--segments", "none"}).status == 2);

    files::write_file(built, "mine");
    CHECK(mod.build("out").status == 2);
    CHECK(bytes_at(built) == from_text("mine"));
    CHECK(mod.build("out", {"--force"}).status == 0);
    CHECK(mod.build("project/original", {"--force"}).status == 2);
}

TEST_CASE("a mod's name stays text, and does not decide where a file is written") {
    const ProjectOnDisk mod;
    files::write_file(mod.project / "mod.toml", "format = 1\nname = '../../<b>&'\n");
    REQUIRE(mod.build("a/b/c", {"--as", "iroj"}).status == 0);
    CHECK(files_under(mod.folder / "a") == "b/c/mod.iroj");
    for (int again = 0; again < 2; ++again) {
        REQUIRE(mod.build("named.iroj").status == 0);
    }
    const Bytes archive = bytes_at(mod.folder / "named.iroj");
    CHECK_SAYS(std::string(archive.begin(), archive.end()), "<Name>../../&lt;b&gt;&amp;</Name>");

    REQUIRE(
        test::psxworld({"mod", "unpack", "--files-only", "--game", mod.folder / "game", "--out", mod.folder / "files"})
            .status == 0);
    for (const NamedBytes& file : with_whole_terrain(small_world())) {
        CHECK(same_bytes(bytes_at(mod.folder / "files" / file.name), file.bytes));
    }
}

TEST_CASE("an .iroj archive is written as its layout says, and read however it is packed") {
    const Bytes xml = from_text("<ModInfo/>");
    Bytes expected = from_hex(
        "49 52 4F 53 02 00 01 00 00 00 00 00 10 00 00 00 01 00 00 00 22 00 0E 00 6D 00 6F 00 64 00 2E 00 78 00 6D 00 "
        "6C 00 "
        "00 00 00 00 36 00 00 00 00 00 00 00 0A 00 00 00");
    place(expected, expected.size(), xml);
    CHECK(game::write_iroj(std::array{std::pair<std::string, world::Bytes>("mod.xml", xml)}) == expected);

    const test::TempDir folder;
    const Bytes rails = small_world()[2].bytes;
    for (const IrojMethod method : {IrojMethod::kStored, IrojMethod::kLzs, IrojMethod::kLzma}) {
        files::write_file(
            folder / "a.iroj",
            pack_iroj({{"mod.xml", xml}, {"World/Dat/RAIL.obj", rails}, {"world/dat/texl/texture0_00.png", xml}},
                      method));
        const game::ModContents mod = game::open_mod(folder / "a.iroj");
        REQUIRE(mod.members.size() == 1);
        CHECK(same_bytes(mod.members[0].open().read_all(1 << 20), rails));
        REQUIRE(mod.warnings.size() == 1);
        CHECK_SAYS(mod.warnings[0].cause, "1 replacement textures");
    }
    for (const char* name : {"../wmx.obj", "a/../../wmx.obj", "/wmx.obj", "c:/wmx.obj"}) {
        CHECK_SAYS(iroj_refusal(pack_iroj({{name, xml}}, IrojMethod::kStored)), "leads out of the archive");
    }
    expected.pop_back();
    CHECK_SAYS(iroj_refusal(expected), "the archive is cut short");
}

TEST_CASE("the script commands take a game, and see what a source would break in it") {
    const test::TempDir folder;
    const std::string game = demo::cached_world();
    CHECK(test::psxworld({"script", "dis", "--game", game}).out ==
          test::psxworld({"script", "dis", game + "/world/dat/wmsetus.obj"}).out);
    const auto [source, problem] = GENERATE(table<const char*, const char*>(
        {{"section entrances\nscript a when segment == 100\n field 20\nend\n",
          "line 3, column 2: entrance 20 has no trigger"},
         {"text 63 = \"This line is much too long for any window that the game could open on its screen.\"\n",
          "line 1, column 11: the text is too wide"},
         {"section events\nscript a when pressed triangle\n show 9, 63\nend\n", "this would drop "},
         {"text 159 = \"Go?\"\nscript a when pressed triangle\n ask 11, 159\nend\n",
          "line 3, column 2: a question's text must be below 128"}}));
    files::write_file(folder / "a.wms", source);
    const test::Outcome checked = test::psxworld({"script", "check", folder / "a.wms", "--game", game});
    CHECK(checked.status == 1);
    CHECK_SAYS(checked.out, problem);
    const test::Outcome assembled =
        test::psxworld({"script", "asm", folder / "a.wms", "--game", game, "-o", folder / "a.obj", "--strict"});
    CHECK(assembled.status == 1);
    CHECK_SAYS(assembled.err, problem);
    CHECK_FALSE(fs::exists(folder / "a.obj"));
}

TEST_CASE("script check refuses more scripts than its stated limit, and checks as many as that", "[unsanitized]") {
    const test::TempDir folder;
    const auto check = [&folder](int count) {
        std::string source;
        for (int i = 0; i < count; ++i) {
            source += fmt::format("script s{0} when last_battle == {0}\n battle 1\nend\n", i);
        }
        files::write_file(folder / "many.wms", source);
        return test::psxworld({"script", "check", folder / "many.wms"});
    };
    const test::Outcome refused = check(20'000);
    CHECK(refused.status == 2);
    CHECK_SAYS(refused.err, "the section has 20000 scripts, and at most 4096 can be checked");
    CHECK(check(4096).out == "4096 scripts, 0 problems\n");
}

}  // namespace psx::kit
