// Discs as ripping tools leave them, and the game as Steam installs it.
#include <fmt/format.h>

#include "platform/game/disc_image.hpp"
#include "platform/game/steam.hpp"

#include "tests/platform/game/installs.hpp"

namespace psx::kit {
namespace {

/// Just enough to be known as a disc: a volume descriptor, followed by a byte that tells discs apart.
Bytes tiny_rip(std::uint8_t mark, std::size_t sector_bytes = 2352, std::size_t data_at = 24, std::size_t pregap = 0) {
    Bytes cooked((pregap + 18) * 2048);
    place(cooked, (pregap + 16) * 2048, from_text("\1CD001"));
    cooked[(pregap + 17) * 2048 + 5] = mark;
    return with_sector_layout(cooked, sector_bytes, data_at);
}

int mark_of_disc(const std::filesystem::path& path) {
    const game::DiscImage disc = game::open_disc(path);
    const std::uint8_t mark = disc.track.read(17 * 2048 + 5, 1)[0];
    CHECK(disc.raw.read(17 * disc.sector_bytes + disc.data_at + 5, 1)[0] == mark);
    return mark;
}

Bytes cue_for(const std::string& image, const std::string& track = "TRACK 01 MODE2/2352\r\n INDEX 01 00:00:00") {
    return from_text(fmt::format("FILE \"{}\" BINARY\r\n {}\r\n", image, track));
}

}  // namespace

TEST_CASE("a rip is read with subchannel data, with a pregap, and through each kind of sheet") {
    const test::TempDir folder;
    write_files(folder.path(),
                {{"sub.bin", tiny_rip(1, 2448, 24)},
                 {"gap.bin", tiny_rip(2, 2352, 24, 150)},
                 {"odd.bin", tiny_rip(3, 2448, 16, 77)},
                 {"odd.cue", cue_for("odd.bin", "TRACK 01 MODE1/2448\n INDEX 00 00:00:00\n INDEX 01 00:01:02")},
                 {"plain.bin", tiny_rip(4)},
                 {"absent-gap.cue", cue_for("plain.bin", "TRACK 01 MODE2/2352\n PREGAP 00:02:00\n INDEX 01 00:02:00")},
                 {"audio-first.cue", cue_for("song.wav",
                                             "TRACK 01 AUDIO\n INDEX 01 00:00:00\nFILE plain.bin BINARY\n"
                                             "TRACK 02 MODE2/2352\n INDEX 01 00:00:00")},
                 {"Clone.ccd", from_text("[CloneCD]\r\nVersion=3\r\n")},
                 {"CLONE.IMG", tiny_rip(5)},
                 {"lists/all.m3u", from_text("\xEF\xBB\xBF#EXTM3U\r\n\r\n..\\odd.cue\r\n..\\Clone.ccd\r\n")},
                 {"image.M3U", from_text("sub.bin\n")},
                 {"loop.m3u", from_text("loop.m3u\n")},
                 {"empty.m3u", from_text("# nothing\n")}});
    for (const auto& [name, mark] : {std::pair("sub.bin", 1),
                                     {"gap.bin", 2},
                                     {"odd.cue", 3},
                                     {"absent-gap.cue", 4},
                                     {"audio-first.cue", 4},
                                     {"Clone.ccd", 5},
                                     {"lists/all.m3u", 3},
                                     {"image.M3U", 1}}) {
        CAPTURE(name);
        CHECK(mark_of_disc(folder / name) == mark);
    }
    CHECK_THROWS_AS(game::open_disc(folder / "loop.m3u"), files::InputError);
    CHECK_THROWS_AS(game::open_disc(folder / "empty.m3u"), files::InputError);
}

TEST_CASE("a cue sheet in an old encoding finds its image, and never another disc") {
    const test::TempDir folder;
    // The sheets are in Latin-1 and Shift JIS; the file names are UTF-8.
    write_files(folder.path(), {{"Fran\xC3\xA7"
                                 "ais (Disc 1).bin",
                                 tiny_rip(1)},
                                {"Fran\xC3\xA7"
                                 "ais (Disc 2).bin",
                                 tiny_rip(2)},
                                {"two.cue", cue_for("Fran\xE7"
                                                    "ais (Disc 2).bin")},
                                {"three.cue", cue_for("Fran\xE7"
                                                      "ais (Disc 3).bin")},
                                {"jp/\xE3\x82\xBD.bin", tiny_rip(4)},
                                {"jp/\xE3\x82\xA2.bin", tiny_rip(5)},
                                {"jp/\xE3\x82\xBD.cue", cue_for("\x83\x5C.bin")},
                                {"jp/other.cue", cue_for("\x83\x41.bin")}});
    CHECK(mark_of_disc(folder / "two.cue") == 2);
    CHECK(mark_of_disc(folder / "jp/\xE3\x82\xBD.cue") == 4);
    CHECK_THROWS_AS(game::open_disc(folder / "three.cue"), files::InputError);
    CHECK_THROWS_AS(game::open_disc(folder / "jp/other.cue"), files::InputError);
}

TEST_CASE("a world is opened from a playlist of CloneCD rips with subchannel data") {
    const test::TempDir folder;
    write_files(folder.path(), {{"game.m3u", from_text("disc 1.ccd\ndisc 2.ccd\n")},
                                {"disc 1.ccd", from_text("[CloneCD]\n")},
                                {"disc 1.img", raw_disc(whole_small_world(), 2448, 24)[0].bytes}});
    CHECK((bytes_at({.path = folder / "game.m3u"}, world::GameFile::kRail) == whole_small_world()[2].bytes));
}

TEST_CASE("the game is found in any of Steam's libraries") {
    const test::TempDir scratch;
    const std::filesystem::path home = std::filesystem::canonical(scratch.path());
    const auto failure = [&] {
        try {
            return "found " + game::find_steam_game(home).string();
        } catch (const files::InputError& error) {
            return error.cause();
        }
    };
    CHECK(test::contains(failure(), "Steam was not found"));

    const std::filesystem::path root = home / ".var/app/com.valvesoftware.Steam/.local/share/Steam";
    const std::filesystem::path library = home / "big \\ disk";
    files::write_file(root / "steamapps/libraryfolders.vdf",
                      fmt::format("\"libraryfolders\"\r\n{{\r\n\t\"0\"\r\n\t{{\r\n\t\t\"label\"\t\t\"\"\r\n"
                                  "\t\t\"path\"\t\t\"{}/big \\\\ disk\"\r\n\t}}\r\n}}\r\n",
                                  home.string()));
    CHECK(test::contains(failure(),
                         "not installed in any of Steam's libraries: " + root.string() + ", " + library.string()));

    const auto install = [](const std::filesystem::path& in, const std::string& app, const std::string& name) {
        files::write_file(in / ("steamapps/appmanifest_" + app + ".acf"),
                          "\"AppState\"\n{\n\t\"installdir\"\t\t\"" + name + "\"\n}\n");
        std::filesystem::create_directories(in / "steamapps/common" / name);
        return in / "steamapps/common" / name;
    };
    const std::filesystem::path remastered = install(root, "1026680", "FINAL FANTASY VIII Remastered");
    CHECK(game::find_steam_game(home) == remastered);
    const std::filesystem::path classic = install(library, "39150", "FF8 moved");
    CHECK(game::find_steam_game(home) == classic);

    write_files(classic, pack_fs("Data/lang-en/world", whole_small_world(), Method::kStored));
    files::write_file(home / "still.toml", "frames = 1\n[start]\nplace = 'blank'\n");
    const test::Outcome outcome = test::run({"env", "HOME=" + home.string(), test::psxworld_path(), "render",
                                             home / "still.toml", "--game", "steam", "--out", home / "out"});
    INFO(outcome.err);
    CHECK(outcome.status == 0);
}

}  // namespace psx::kit
