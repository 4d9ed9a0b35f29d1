// Golden sets among links, pipes, other file systems and the user's own files.
#include <sys/stat.h>
#include <unistd.h>
#include <random>

#include <psxworld/golden/pictures/png.hpp>
#include "tests/golden/sets/scratch_set.hpp"
#include "tests/support/catch.hpp"

namespace psx::test {
namespace {

constexpr std::string_view kRedFill = "gp0 020000F8 0 10010\n";
constexpr std::string_view kBlueFill = "gp0 02F80000 0 10010\n";

}  // namespace

TEST_CASE("a set follows links to folders, searches each folder once, and warns of links that it cannot follow") {
    const ScratchSet set;
    saved(set.root / "real/a.gpu", "expect 0 0 0\n");
    saved(set.dir / "elsewhere/b.gpu", "expect 0 0 1\n");
    std::filesystem::create_directory_symlink("../elsewhere", set.root / "linked");
    std::filesystem::create_directory_symlink("real", set.root / "alias");
    std::filesystem::create_directory_symlink("..", set.root / "real/loop");
    std::filesystem::create_directory_symlink("unmounted", set.root / "broken");
    const Outcome outcome = set.check();
    CHECK(outcome.out.starts_with("FAIL linked/b.gpu\n"));
    CHECK(contains(outcome.out, "ok   real/a.gpu\n"));
    CHECK(outcome.out.ends_with("1 passed, 1 failed\n"));
    CHECK(contains(outcome.err, "broken: this link leads nowhere"));
}

TEST_CASE("update deletes the shots that it stored and no longer needs, and none of the user's pictures") {
    const ScratchSet set;
    const std::filesystem::path golden = set.root / "a.golden";
    saved(set.root / "a.toml", "frames = 3\nshots = [1, 2, 3]\n");
    REQUIRE(set.update().status == 0);
    for (const char* name : {"frame-annotated.png", "frame-00002.png", "frame-00099.png", "vram.png"}) {
        golden::write_png(golden / name, golden::Picture::filled(2, 2));
    }
    saved(set.root / "a.toml", "frames = 3\n");
    CHECK(set.update().out.starts_with("changed a.toml\n"));
    CHECK_FALSE(std::filesystem::exists(golden / "frame-00001.png"));
    for (const char* name : {"frame-annotated.png", "frame-00002.png", "frame-00099.png", "vram.png"}) {
        CHECK(std::filesystem::exists(golden / name));
    }
    CHECK(set.update().out == "0 added, 0 changed, 1 unchanged\n");
}

TEST_CASE("check clears only its own unchanged evidence, and spares a report.html of the user's") {
    const ScratchSet set;
    saved(set.root / "a.gpu", kRedFill);
    REQUIRE(set.update().status == 0);
    saved(set.root / "a.gpu", kBlueFill);
    saved(set.out / "report.html", "mine");
    CHECK(contains(set.check().out, "report-2.html"));
    REQUIRE(std::filesystem::exists(set.out / "a.gpu/frame-00000-vram-actual.png"));
    saved(set.out / "a.gpu/frame-00000-vram-actual.png", "annotated");
    saved(set.out / "a.gpu/photo-actual.png", "mine");
    saved(set.root / "a.gpu", kRedFill);
    CHECK(set.check().status == 0);
    CHECK(visible_files(set.out / "a.gpu") ==
          FileContents{{"frame-00000-vram-actual.png", "annotated"}, {"photo-actual.png", "mine"}});
    CHECK(set.report() == "mine");
}

TEST_CASE("update refuses golden data of a newer version") {
    const ScratchSet set;
    saved(set.root / "a.toml", "frames = 1\n");
    REQUIRE(set.update().status == 0);
    const auto [file, content] = GENERATE(table<std::string, std::string>(
        {{"hashes.txt", "psxworld-golden 2\n"}, {"frames.zst", "psxworld-frames 12\n"}}));
    saved(set.root / "a.golden" / file, content);
    const FileContents before = set.files();
    const Outcome outcome = set.update();
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "needs a newer psxworld"));
    CHECK(set.files() == before);
}

TEST_CASE("a golden folder may be a link to another file system") {
    const ScratchSet set;
    saved(set.root / "a.gpu", kRedFill);
    std::string other = "/dev/shm/psxworld-XXXXXX";
    struct stat here {
    }, there{};
    stat(set.root.c_str(), &here);
    if (!have(stat("/dev/shm", &there) == 0 && here.st_dev != there.st_dev && mkdtemp(other.data()) != nullptr,
              "/dev/shm on a file system of its own")) {
        return;
    }
    std::filesystem::create_directory_symlink(other, set.root / "a.gpu.golden");
    for (const std::string_view stream : {kRedFill, kBlueFill}) {
        saved(set.root / "a.gpu", stream);
        CHECK(set.update().status == 0);
        CHECK(set.check().status == 0);
    }
    CHECK(std::filesystem::is_symlink(set.root / "a.gpu.golden"));
    CHECK(std::filesystem::remove_all(other) == 5);
}

TEST_CASE("every member is read before any runs, and a pipe among them does not hang") {
    const ScratchSet set;
    saved(set.root / "a.toml", "frames = 10000000\n");
    saved(set.root / "y.gpu", "frame\nfrme\n");
    saved(set.root / "z.toml", "frames = 1\nshot = 1\n");
    REQUIRE(mkfifo((set.root / "p.toml").c_str(), 0600) == 0);
    const Outcome outcome = run({"timeout", "20", psxworld_path(), "golden", "update", set.root});
    CHECK(outcome.status == 2);
    for (const char* message : {"p.toml: is a pipe", "y.gpu: line 2", "z.toml: line 2", "did you mean 'shots'"}) {
        CHECK(contains(outcome.err, message));
    }
}

TEST_CASE("a report does not replace a member or its golden data") {
    const ScratchSet set;
    saved(set.root / "a.gpu", kRedFill);
    REQUIRE(set.update().status == 0);
    const FileContents before = set.files();
    for (const std::filesystem::path& checked : {set.root, set.root / "a.gpu"}) {
        for (const char* name : {"a.gpu", "a.gpu.golden/accepted.rec"}) {
            CHECK(psxworld({"golden", "check", checked, "--junit", set.root / name, "--out", set.out}).status == 2);
        }
    }
    CHECK(set.files() == before);
    for (int time = 0; time < 2; ++time) {
        CHECK(set.check({"--junit", set.root / "junit.xml", "--html", set.root / "page.html"}).status == 0);
    }
}

TEST_CASE("the screenshot that DuckStation saves beside a dump is not taken for VRAM") {
    const ScratchSet set;
    saved(set.root / "game.psxgpu", animation(2).bytes);
    golden::write_png(set.root / "game.png", golden::Picture::filled(640, 480));
    CHECK(contains(set.check().out, "it has no golden data"));
    CHECK(set.update().status == 0);
    const Outcome outcome = set.check();
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.out, "game.png is 640 x 480, not the size of VRAM"));
}

TEST_CASE("a subfolder that cannot be read is named") {
    const ScratchSet set;
    saved(set.root / "a.gpu", "expect 0 0 0\n");
    saved(set.root / "locked/b.gpu", "expect 0 0 1\n");
    std::vector<std::string> command = {psxworld_path(), "golden", "check", set.root};
    if (geteuid() == 0) {
        command.insert(command.begin(), {"setpriv", "--bounding-set=-dac_override,-dac_read_search"});
    }
    std::filesystem::permissions(set.root / "locked", std::filesystem::perms::none);
    const Outcome outcome = run(command);
    std::filesystem::permissions(set.root / "locked", std::filesystem::perms::owner_all);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "locked: cannot be read: Permission denied"));
}

TEST_CASE("many failures with large pictures give a bounded page in bounded memory", "[unsanitized]") {
    constexpr int kMembers = 60;
    const ScratchSet set;
    // Noise does not compress: each failure has over a third of a megabyte of pictures, and 4 MB of them unpacked.
    std::mt19937 random(1);
    Words upload = {0xA0000000, 0, xy(320, 200)};
    std::generate_n(std::back_inserter(upload), 320 * 200 / 2, std::ref(random));
    saved(set.root / "0.psxgpu", Dump::standard().gp0(upload).bytes);
    REQUIRE(set.update().status == 0);
    upload.back() ^= 1;
    for (int i = 0; i < kMembers; ++i) {
        saved(set.root / fmt::format("{}.psxgpu", i), Dump::standard().gp0(upload).bytes);
        if (i > 0) {
            std::filesystem::create_directory_symlink("0.psxgpu.golden", set.root / fmt::format("{}.psxgpu.golden", i));
        }
    }
    const Outcome outcome = run(
        {"prlimit", "--data=200000000", psxworld_path(), "golden", "check", set.root, "--out", set.out, "--jobs", "2"});
    CHECK(outcome.out.ends_with(fmt::format("0 passed, {} failed\n", kMembers)));
    const std::string page = set.report();
    CHECK(page.size() < 20'000'000);
    CHECK(contains(page, "data:image/png"));
    CHECK(contains(page, "The pictures are in " + (set.out / "9.psxgpu").string()));
    CHECK(std::filesystem::exists(set.out / "9.psxgpu/frame-00000-vram-difference.png"));
}

}  // namespace psx::test
