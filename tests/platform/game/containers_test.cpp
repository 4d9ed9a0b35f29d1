#include <fstream>

#include <psxworld/golden/recordings/player.hpp>
#include "platform/game/archives.hpp"
#include "platform/game/lzs.hpp"
#include "platform/runtime/session.hpp"
#include "tools/demo/demo.hpp"

#include "tests/platform/game/installs.hpp"

namespace psx::kit {
namespace {

using world::GameFile;

/// Of a short walk, and of a short flight.
std::vector<std::uint64_t> frame_hashes(const game::Game& game) {
    std::vector<std::uint64_t> hashes;
    for (const char* place : {"start", "ragnarok"}) {
        runtime::Session session(game, demo::start_at(*demo::find_place(place)));
        for (int frame = 1; frame <= 60; ++frame) {
            session.step({world::button::kUp | world::button::kSquare});
            if (frame % 20 == 0) {
                session.draw();
                hashes.push_back(golden::display_picture(session.gpu()).hash());
            }
        }
    }
    return hashes;
}

std::string only_member(const char* fs, const char* fi) {
    const game::Listing listing = game::list_fs_archive(
        game::Source::of_bytes("a.fs", from_hex(fs)), game::Source::of_bytes("a.fi", from_hex(fi)),
        game::Source::of_bytes("a.fl", from_text("\r\nC:\\ff8\\Data\\eng\\World\\dat\\wmx.obj\r\n\r\n")));
    REQUIRE(listing.size() == 1);
    CHECK(listing[0].name() == "wmx.obj");
    const Bytes bytes = listing[0].open().read_all(100);
    return {bytes.begin(), bytes.end()};
}

/// The small world, with a wmset for each language that differs in its last byte.
FileSet with_languages(std::initializer_list<const char*> codes) {
    FileSet world = small_world();
    const Bytes wmset = file_in(world, "wmsetus.obj");
    world.erase(world.begin() + 3);
    for (const char* code : codes) {
        world.push_back({std::string("world/dat/wmset") + code + ".obj", wmset});
        world.back().bytes.push_back(static_cast<std::uint8_t>(code[0]));
    }
    return world;
}

}  // namespace

TEST_CASE("archive members unpack as the format's own examples do") {
    CHECK(only_member("FF 41 42 43", "02 00 00 00 01 00 00 00 00 00 00 00") == "AB");
    CHECK(only_member("05 00 00 00 03 41 42 EE F3", "08 00 00 00 00 00 00 00 01 00 00 00") == "ABABABAB");
    // It stops at the size in the index.
    CHECK(only_member("05 00 00 00 03 41 42 EE F3", "05 00 00 00 00 00 00 00 01 00 00 00") == "ABABA");
    CHECK(only_member("13 00 00 00 34 5A 4C 5F 0D 00 00 00 22 41 42 02 00 50 43 44 45 46 47",
                      "0D 00 00 00 00 00 00 00 02 00 00 00") == "ABABABABCDEFG");
    CHECK_THROWS_AS(only_member("05 00 00 00 03 41 42 EE F3", "09 00 00 00 00 00 00 00 01 00 00 00"),
                    files::InputError);
    CHECK_THROWS_AS(only_member("41", "01 00 00 00 00 00 00 00 03 00 00 00"), files::InputError);
    // A match may read the ring's first zeros.
    CHECK(game::unpack_lzs(from_hex("02 00 00 41"), 100) == from_hex("00 00 00 41"));
}

TEST_CASE("a zzz archive has unaligned entries with 64-bit offsets") {
    const game::Listing listing = game::list_zzz_archive(game::Source::of_bytes(
        "main.zzz", from_hex("01 00 00 00  03 00 00 00 41 5C 62  18 00 00 00 00 00 00 00  02 00 00 00  FF 68 69")));
    REQUIRE(listing.size() == 1);
    CHECK(listing[0].path == "a/b");
    CHECK(listing[0].open().read_all(10) == from_text("hi"));
}

TEST_CASE("the demo gives the same frames however it is packed", "[unsanitized]") {
    const FileSet world = demo_world();
    const std::vector<std::uint64_t> expected = frame_hashes(game::Game({.path = demo::cached_world()}));
    for (const Install& install : installs()) {
        CAPTURE(install.name);
        const test::TempDir folder;
        write_files(folder.path(), install.pack(world));
        CHECK(frame_hashes(game::Game({.path = folder.path()})) == expected);
        CHECK((bytes_at({.path = folder / install.main_file}, GameFile::kWmx) == world[0].bytes));
    }
}

TEST_CASE("the path may be the install, a folder inside it or a file, in any letter case") {
    const test::TempDir folder;
    FileSet world = small_world();
    FileSet archive = pack_fs("FF8/DATA/Lang-EN/World", world, Method::kLzs);
    archive[1].name = "FF8/DATA/Lang-EN/WORLD.FI";
    archive.push_back({"FF8/DATA/Music/song.ogg", {1}});
    archive.push_back({"FF8/FF8_EN.exe", {1}});
    write_files(folder.path(), archive);
    for (const char* path : {"FF8", "FF8/", "FF8/DATA", "FF8/DATA/Lang-EN", "FF8/DATA/Music", "FF8/FF8_EN.exe",
                             "FF8/DATA/Lang-EN/World.fs", "FF8/DATA/Lang-EN/WORLD.FI", "FF8/DATA/Lang-EN/World.fl"}) {
        CAPTURE(path);
        CHECK((bytes_at({.path = folder / path}, GameFile::kChara) == file_in(world, "chara.one")));
    }
}

TEST_CASE("a cue sheet leads to its image, however it was typed") {
    const test::TempDir folder;
    files::write_file(folder / "My Game (Disc 1).bin", raw_disc(whole_small_world(), 2352, 24)[0].bytes);
    files::write_file(folder / "game.cue",
                      "\xEF\xBB\xBF  file \"MY GAME (DISC 1).BIN\"  binary\r\n\r\n  TRACK 01 MODE2/2352\r\n");
    CHECK((bytes_at({.path = folder / "game.cue"}, GameFile::kRail) == whole_small_world()[2].bytes));
}

TEST_CASE("a disc whose world table is elsewhere, and lacks sizes, is still read") {
    const test::TempDir folder;
    files::write_file(folder / "disc.iso", pack_disc(whole_small_world(), {.table_at = 0x1234, .no_sizes = true}));
    for (const GameFile file : world::kGameFiles) {
        CHECK((bytes_at({.path = folder / "disc.iso"}, file) ==
               whole_small_world()[static_cast<std::size_t>(file)].bytes));
    }
}

TEST_CASE("a language is chosen by option or by file, and English otherwise") {
    const test::TempDir folder;
    write_files(folder.path(), with_languages({"fr", "us", "gr"}));
    const auto mark = [](const game::GameOptions& options) { return bytes_at(options, GameFile::kWmset).back(); };
    CHECK(mark({.path = folder.path()}) == 'u');
    CHECK(mark({.path = folder.path(), .language = "FR"}) == 'f');
    CHECK(mark({.path = folder.path(), .language = "de"}) == 'g');
    CHECK(mark({.path = folder / "world/dat/wmsetgr.obj"}) == 'g');
    check_refused(test::psxworld({"inspect", folder.path(), "--language", "it"}), {"no language \"it\"", "de, en, fr"});
}

TEST_CASE("mods lie over the game, and the last one wins") {
    const test::TempDir folder;
    FileSet world = small_world();
    write_files(folder / "game", pack_fs("Data/world", world, Method::kStored));
    write_files(folder.path(),
                {{"one/World/DAT/RAIL.OBJ", {1}}, {"one/World/DAT/texl.obj", {1}}, {"two/rail.obj", {2}}});
    const game::GameOptions options = {.path = folder / "game", .mods = {folder / "one", folder / "two"}};
    CHECK(bytes_at(options, GameFile::kRail) == Bytes{2});
    CHECK(bytes_at(options, GameFile::kTexl) == Bytes{1});
    CHECK((bytes_at(options, GameFile::kWmset) == file_in(world, "wmsetus.obj")));
}

TEST_CASE("a 700 MB disc is played without being read", "[unsanitized]") {
    const test::TempDir folder;
    files::write_file(folder / "disc.bin", raw_disc(demo_world(), 2352, 24)[0].bytes);
    std::filesystem::resize_file(folder / "disc.bin", 732'271'680);
    const auto bytes_read = [] {
        std::ifstream counts("/proc/self/io");
        std::string name;
        std::uint64_t count = 0;
        counts >> name >> count;
        return count;
    };
    const std::uint64_t before = bytes_read();
    if (test::have(before != 0, "/proc/self/io")) {
        CHECK(frame_hashes(game::Game({.path = folder / "disc.bin"})).size() == 6);
        CHECK(bytes_read() - before < 64 << 20);
    }
}

TEST_CASE("a world at every limit of the retail one runs, on the console too", "[unsanitized]") {
    const test::TempDir folder;
    write_files(folder / "game", full_world());
    const test::Outcome inspected = test::psxworld({"inspect", folder / "game"});
    CHECK(inspected.status == 0);
    for (const char* line : {"segments: 835", "most triangles in a block: 255", "texture slots: 20", "rails: 14"}) {
        CHECK(test::contains(inspected.out, line));
    }
    files::write_file(folder / "fly.toml", "[start]\nvehicle = 'ragnarok'\n[input]\n24-90 = 'square left'\n");
    CHECK(test::psxworld({"render", folder / "fly.toml", "--game", folder / "game", "--out", folder / "out"}).status ==
          0);
    const test::Outcome parity =
        test::psxworld({"parity", folder / "fly.toml", "--game", folder / "game", "--out", folder / "out"});
    INFO(parity.out << parity.err);
    if (test::have(!test::contains(parity.err, "apt install"), "the cross compiler and Mednafen")) {
        CHECK(test::contains(parity.out, "90 frames are identical"));
    }
}

}  // namespace psx::kit
