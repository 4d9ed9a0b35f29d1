// Paths in place of a command, as when they are dropped on the program.
#include "tests/support/catch.hpp"

#include <cstring>

#include "platform/ps1/protocol/executable.hpp"
#include "tests/kit/worlds.hpp"
#include "tests/support/harness.hpp"
#include "tools/console/disc_image.hpp"
#include "tools/opening/opening.hpp"

namespace psx::test {
namespace {

using Words = std::vector<std::string>;

/// A PS-EXE that calls the kernel's exit(7).
files::Bytes exiting_program() {
    constexpr std::array<std::uint32_t, 4> kCode = {0x24040007, 0x240A00A0, 0x01400008, 0x24090006};
    ps1::ExecutableHeader header{};
    header.magic = ps1::ExecutableHeader::kMagic;
    header.entry = header.load_address = 0x80010000;
    header.body_bytes = sizeof kCode;
    files::Bytes bytes(sizeof header + sizeof kCode);
    std::memcpy(bytes.data(), &header, sizeof header);
    std::memcpy(&bytes[sizeof header], kCode.data(), sizeof kCode);
    return bytes;
}

class Desktop {
public:
    Desktop() {
        kit::FileSet world = kit::small_world();
        const kit::FileSet edit = {{"wmsetus.obj", kit::file_in(world, "wmsetus.obj")}};
        kit::write_files(at("game"), world);
        kit::write_files(at("edit"), edit);
        kit::write_files(folder_.path(), {{"ff8.iso", kit::pack_disc(world)},
                                          {"packed.iroj", kit::pack_iroj(edit, kit::IrojMethod::kStored)},
                                          {"card", kit::pack_card({})},
                                          {"program", exiting_program()},
                                          {"notes.txt", kit::from_text("notes")},
                                          {"a.gpu", kit::from_text("gp0 02000080 00000000 00010010\n")},
                                          {"b.gpu", kit::from_text("gp0 02008000 00000000 00010010\n")}});
        console::write_disc_image(at("other.cue"), {console::DiscEntry::of("PSX.EXE", exiting_program())});
    }

    std::string at(const std::string& name) const { return (folder_.path() / name).string(); }

    Words open(const Words& names) const {
        std::vector<std::filesystem::path> paths(names.size());
        std::ranges::transform(names, paths.begin(), [this](const std::string& name) { return at(name); });
        return cli::words_to_open(paths);
    }

    /// Runs psxworld in the folder, with a window that needs no screen.
    Outcome run_there(Words words) const {
        words.insert(words.begin(), {"env", "-C", folder_.path().string(), "SDL_VIDEODRIVER=dummy", psxworld_path()});
        return run(words);
    }

private:
    TempDir folder_;
};

}  // namespace

TEST_CASE_METHOD(Desktop, "a dropped game, mod or save is played") {
    CHECK(open({}) == Words{"play"});
    CHECK(open({"game/"}) == Words{"play", "--game", at("game")});
    CHECK(open({"ff8.iso"}) == Words{"play", "--game", at("ff8.iso")});
    CHECK(open({"edit"}) == Words{"play", "--mod", at("edit")});
    CHECK(open({"edit/wmsetus.obj"}) == Words{"play", "--mod", at("edit")});
    CHECK(open({"packed.iroj", "card", "ff8.iso"}) ==
          Words{"play", "--game", at("ff8.iso"), "--save", at("card"), "--mod", at("packed.iroj")});
}

TEST_CASE_METHOD(Desktop, "a dropped program, or another game's disc, is run") {
    CHECK(open({"program"}) == Words{"run", at("program"), "--window"});
    CHECK(open({"other.bin"}) == Words{"run", at("other.bin"), "--window"});
    CHECK(open({"other.bin", "other.cue"}) == Words{"run", at("other.cue"), "--window"});
    CHECK(open({"other.cue", "program"}) == Words{"run", at("program"), "--window", "--disc", at("other.cue")});
}

TEST_CASE_METHOD(Desktop, "dropped files that do not belong together are refused") {
    CHECK_THROWS_WITH(open({"a.gpu", "card"}), Catch::Matchers::ContainsSubstring("together with a recording"));
    CHECK_THROWS_WITH(open({"ff8.iso", "game/world"}), Catch::Matchers::ContainsSubstring("only one game"));
}

TEST_CASE_METHOD(Desktop, "psxworld takes paths in place of a command", "[unsanitized]") {
#ifdef PSXWORLD_HAS_SDL
    CHECK(run_there({"program"}).status == 7);
#endif
    const Outcome profile = run_there({"a.gpu"});
    CHECK(profile.status == 0);
    CHECK(profile.out == run_there({"gpu", "profile", at("a.gpu")}).out);
    CHECK(run_there({"b.gpu", "a.gpu"}).status == 1);

    // The mods below its folder have nothing to do with it.
    const Outcome unknown = run_there({"notes.txt"});
    CHECK(unknown.status == 2);
    CHECK(contains(unknown.err, "notes.txt: no world was found here"));

    CHECK(contains(run_there({"game", "absent"}).err, "is not a command"));
    std::filesystem::rename(at("game"), at("gpu"));
    CHECK(contains(run_there({"gpu"}).err, "subcommand is required"));
}

}  // namespace psx::test
