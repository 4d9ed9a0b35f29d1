#include "tests/fuzz/targets.hpp"

#include "tests/platform/game/installs.hpp"

namespace psx::kit {
namespace {

test::Outcome render_with(const test::TempDir& folder, const std::filesystem::path& game) {
    files::write_file(folder / "still.toml", "frames = 2\n");
    return test::psxworld({"render", folder / "still.toml", "--game", game, "--out", folder / "out"});
}

}  // namespace

TEST_CASE("each of a world's files is refused by name when it is cut or garbled") {
    const test::TempDir folder;
    write_files(folder / "game", whole_small_world());
    REQUIRE(render_with(folder, folder / "game").status == 0);
    for (const NamedBytes& file : whole_small_world()) {
        const std::filesystem::path path = folder / "game" / file.name;
        const auto cut = [&](std::size_t size) { return Bytes(file.bytes.data(), file.bytes.data() + size); };
        for (const Bytes& damaged : {cut(0), cut(10), cut(file.bytes.size() / 2 + 1), Bytes(file.bytes.size(), 0xEE)}) {
            CAPTURE(file.name, damaged.size());
            files::write_file(path, damaged);
            check_refused(test::psxworld({"inspect", folder / "game"}), {path.string() + ": "});
            check_refused(render_with(folder, folder / "game"), {path.string() + ": "});
        }
        files::write_file(path, file.bytes);
    }
}

TEST_CASE("each container is refused by name when it is cut or garbled", "[unsanitized]") {
    for (const Install& install : installs()) {
        const FileSet packed = install.pack(whole_small_world());
        if (packed.size() == whole_small_world().size()) {
            continue;
        }
        const test::TempDir folder;
        write_files(folder / "game", packed);
        for (const NamedBytes& file : packed) {
            const std::filesystem::path path = folder / "game" / file.name;
            for (const Bytes& damaged : {Bytes(file.bytes.data(), file.bytes.data() + file.bytes.size() / 2 - 1),
                                         Bytes(file.bytes.size(), 0xEE)}) {
                CAPTURE(install.name, file.name, damaged.size());
                files::write_file(path, damaged);
                check_refused(render_with(folder, folder / "game" / install.main_file), {path.stem().string() + "."});
            }
            files::write_file(path, file.bytes);
        }
    }
}

TEST_CASE("a header that claims gigabytes is refused before any memory is taken", "[unsanitized]") {
    const test::TempDir folder;
    FileSet archive = pack_fs("fs/world", small_world(), Method::kLzs);
    place_u32(file_in(archive, ".fi"), 0, 0xF000'0000);
    write_files(folder.path(), archive);
    files::write_file(folder / "many/main.zzz", from_hex("FF FF FF 7F 01 00 00 00 41"));
    files::write_file(folder / "long/main.zzz",
                      from_hex("01 00 00 00 FF FF FF 7F 41 41 41 41 41 41 41 41 41 41 41 41 41"));
    for (const auto& [path, file] : {std::pair{"fs", "world.f"}, {"many", "main.zzz"}, {"long", "main.zzz"}}) {
        const test::Outcome outcome =
            test::run({"prlimit", "--as=200000000", test::binary_dir() / "bin/psxworld", "inspect", folder / path});
        check_refused(outcome, {file});
        CHECK_FALSE(test::contains(outcome.err, "alloc"));
    }
}

TEST_CASE("a compressed disc image gets a message that says how to convert it") {
    const test::TempDir folder;
    for (const auto& [name, start, tool] : {std::tuple{"a.chd", "4D 43 6F 6D 70 72 48 44", "chdman"},
                                            {"EBOOT.PBP", "00 50 42 50", "PBP"},
                                            {"a.bin.ecm", "45 43 4D 00", "ecm"}}) {
        Bytes bytes = from_hex(start);
        bytes.resize(1 << 16);
        files::write_file(folder / name, bytes);
        check_refused(test::psxworld({"inspect", folder / name}), {name, tool, "convert"});
    }
}

TEST_CASE("every fuzz target accepts its seeds") {
    for (const fuzz::Target& target : fuzz::targets()) {
        CAPTURE(target.name);
        const fuzz::Seeds seeds = target.seeds();
        REQUIRE_FALSE(seeds.empty());
        CHECK(fuzz::accepts(target, seeds.front()));
        CHECK(fuzz::accepts(target, seeds.back()));
    }
}

TEST_CASE("the fuzz targets survive the hard inputs that are kept for them") {
    const std::vector<fuzz::Target> targets = fuzz::targets();
    int replayed = 0;
    for (const auto& folder : files::list_folder(test::source_dir() / "tests/fuzz/cases")) {
        CAPTURE(folder.path());
        const auto target = std::ranges::find(targets, folder.path().filename().string(), &fuzz::Target::name);
        REQUIRE(target != targets.end());
        for (const auto& kept : files::list_folder(folder.path())) {
            CAPTURE(kept.path());
            CHECK_NOTHROW(fuzz::accepts(*target, files::read_file(kept.path(), 1 << 20)));
            ++replayed;
        }
    }
    CHECK(replayed >= 10);
}

}  // namespace psx::kit
