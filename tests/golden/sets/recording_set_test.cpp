#include "tests/support/catch.hpp"

#include <psxworld/golden/pictures/compare.hpp>
#include <psxworld/golden/pictures/png.hpp>
#include "tests/golden/sets/scratch_set.hpp"

namespace psx::test {

TEST_CASE("with one primitive changed in a 1,000-frame dump, the reports name that frame and command",
          "[unsanitized]") {
    const ScratchSet set;
    saved(set.root / "intro.psxgpu", animation(1000).bytes);
    CHECK(set.update().out == "added intro.psxgpu\n    1000 frames\n1 added, 0 changed, 0 unchanged\n");

    saved(set.root / "intro.psxgpu", animation(1000, 617).bytes);
    const Outcome outcome = set.check({"--junit", set.dir / "junit.xml"});
    CHECK(outcome.status == 1);
    for (const std::string& text : {outcome.out, set.report(), content_of(set.dir / "junit.xml")}) {
        CHECK(contains(text, "first difference: frame 617, command 3"));
        CHECK(contains(text, "1 of 1000 frames differs"));
    }
    CHECK(contains(set.report(), "The packets behind the first wrong pixel, (17, 120)"));
    CHECK(contains(set.report(), "2000 -&#62; 03F1"));
    CHECK(golden::read_png(set.out / "intro.psxgpu/frame-00617-expected.png").at(17, 120) == 0x03F0);
    CHECK(golden::read_png(set.out / "intro.psxgpu/frame-00617-actual.png").at(17, 120) == 0x03F1);
    CHECK(std::filesystem::exists(set.out / "intro.psxgpu/frame-00617-difference.png"));
}

TEST_CASE("update says what changed and touches nothing else, and a pass clears old evidence") {
    const ScratchSet set;
    saved(set.root / "a.psxgpu", animation(3).bytes);
    saved(set.root / "deep/b.gpu", "gp0 02FFFFFF 0 10010\n");
    CHECK(contains(set.check().out, "it has no golden data"));
    REQUIRE(set.update().status == 0);
    saved(set.root / "a.psxgpu.golden/notes.txt", "mine");
    const auto written = std::filesystem::last_write_time(set.root / "deep/b.gpu.golden/vram.png");

    saved(set.root / "a.psxgpu", animation(3, 1).bytes);
    CHECK(set.check().out.ends_with("1 passed, 1 failed\n"));
    const Outcome update = set.update();
    CHECK(update.out.starts_with("changed a.psxgpu\n    first difference: frame 1, command 3\n"));
    CHECK(update.out.ends_with("0 added, 1 changed, 1 unchanged\n"));
    CHECK(std::filesystem::last_write_time(set.root / "deep/b.gpu.golden/vram.png") == written);
    CHECK(content_of(set.root / "a.psxgpu.golden/notes.txt") == "mine");

    CHECK(set.check().out == "ok   a.psxgpu\nok   deep/b.gpu\n2 passed, 0 failed\n");
    CHECK_FALSE(std::filesystem::exists(set.out / "a.psxgpu"));
    CHECK(contains(set.report(), "2 passed, 0 failed"));
    CHECK(psxworld({"golden", "check", set.root / "deep/b.gpu", "--out", set.out}).out.starts_with("ok   b.gpu\n1 "));
}

TEST_CASE("a recording fails for any change to it or to its golden data") {
    const ScratchSet set;
    const std::filesystem::path golden = set.root / "a.psxgpu.golden";
    saved(set.root / "a.psxgpu", animation(3).bytes);
    REQUIRE(set.update().status == 0);
    const auto fails_with = [&](std::string_view message) {
        const Outcome outcome = set.check();
        CAPTURE(outcome.out);
        CHECK(outcome.status == 1);
        CHECK(contains(outcome.out, message));
    };
    SECTION("a frame more") {
        saved(set.root / "a.psxgpu", animation(4).bytes);
        fails_with("frame 3: the recording has 4 frames, and its golden data 3");
    }
    SECTION("a frame fewer") {
        saved(set.root / "a.psxgpu", animation(2).bytes);
        fails_with("frame 2: the recording has 2 frames, and its golden data 3");
    }
    SECTION("a pixel off the screen, after the last frame") {
        saved(set.root / "a.psxgpu", animation(3).gp0({0x68FFFFFF, xy(900, 400)}).bytes);
        fails_with("first at (900, 400)");
    }
    SECTION("a pixel of a stored picture") {
        golden::Picture picture = golden::read_png(golden / "screen.png");
        picture.at(7, 8) ^= 1;
        golden::write_png(golden / "screen.png", picture);
        fails_with("frame 2: the screen differs from screen.png: 1 pixel differs in (7, 8)-(7, 8)");
    }
    SECTION("a change, with the accepted recording gone") {
        std::filesystem::remove(golden / "accepted.rec");
        saved(set.root / "a.psxgpu", animation(3, 1).bytes);
        fails_with("frame 1: VRAM differs");
    }
    SECTION("the recording gone") {
        std::filesystem::remove(set.root / "a.psxgpu");
        fails_with("the recording is missing");
        CHECK(set.update().status == 1);
        CHECK(std::filesystem::exists(golden / "accepted.rec"));
    }
}

TEST_CASE("a stream's own expectations count, need no golden data, and cannot be updated away") {
    const ScratchSet set;
    saved(set.root / "a.gpu", "gp0 020000F8 0 10010\nexpect 0 0 1F\n");
    CHECK(set.check().status == 0);
    saved(set.root / "a.gpu", "gp0 020000F0 0 10010\nexpect 0 0 1F\n");
    CHECK(contains(set.check().out, "line 2: (0, 0) is 001E, expected 001F"));
    const Outcome update = set.update();
    CHECK(update.status == 1);
    CHECK(update.out.starts_with("still failing a.gpu\n"));
}

TEST_CASE("shards cover the set once, and the number of jobs changes nothing") {
    const ScratchSet set;
    for (const char* name : {"a", "b", "c", "d", "e"}) {
        saved(set.root / fmt::format("{}.gpu", name), "expect 0 0 0\n");
    }
    saved(set.root / ".hidden/f.gpu", "not a stream");
    CHECK(set.check({"--shard", "1/2"}).out == "ok   a.gpu\nok   c.gpu\nok   e.gpu\n3 passed, 0 failed\n");
    CHECK(set.check({"--shard", "2/2"}).out == "ok   b.gpu\nok   d.gpu\n2 passed, 0 failed\n");
    CHECK(set.check({"--shard", "7/7"}).out == "0 passed, 0 failed\n");
    CHECK(set.check({"--jobs", "1"}).out == set.check({"--jobs", "4"}).out);
    for (const char* shard : {"0/2", "3/2", "1/0", "2", "a/b", "1/2/3", ""}) {
        CHECK(set.check({"--shard", shard}).status == 2);
    }
    CHECK_FALSE(std::filesystem::exists(set.out));
}

TEST_CASE("bad input in a set gives status 2, and the other members still run") {
    const ScratchSet set;
    CHECK(set.check().status == 2);
    std::filesystem::create_directory(set.root);
    CHECK(contains(set.check().err, "found no scenario"));

    saved(set.root / "a.gpu", "frame\n");
    saved(set.root / "b.gpu", "frame\n");
    REQUIRE(set.update().status == 0);
    const std::filesystem::path list = set.root / "a.gpu.golden/hashes.txt";
    const std::string hashes = content_of(list);
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {hashes.substr(0, hashes.size() - 4), "hashes.txt: line 3: the list is cut short"},
             {"psxworld-golden 2\n", "hashes.txt: line 1: version 2 needs a newer psxworld"},
             {"psxworld-golden 1\n<<<<<<< HEAD\n", "hashes.txt: line 2: \"<<<<<<<\" stands where frame 0 should be"}}) {
        saved(list, text);
        const Outcome outcome = set.check();
        CHECK(outcome.status == 2);
        CHECK(contains(outcome.err, message));
        CHECK(outcome.out.ends_with("1 passed, 1 failed\n"));
    }
    CHECK(set.update().status == 0);
    CHECK(content_of(list) == hashes);
}

TEST_CASE("an update that meets bad input or a full disk leaves the old set whole") {
    const ScratchSet set;
    saved(set.root / "a.psxgpu", animation(3).bytes);
    saved(set.root / "z.psxgpu", animation(3).bytes);
    REQUIRE(set.update().status == 0);
    saved(set.root / "a.psxgpu", animation(3, 1).bytes);
    SECTION("bad input") {
        saved(set.root / "z.psxgpu", animation(3).bytes + "x");
        const auto before = set.files();
        CHECK(set.update().status == 2);
        CHECK(set.files() == before);
        CHECK(std::distance(std::filesystem::directory_iterator(set.root), {}) == 4);
    }
    SECTION("a full disk") {
        // The limit on the size of files makes the copy of the second recording fail.
        saved(set.root / "z.psxgpu", animation(4).packet(0x7F, Words(1 << 16)).bytes);
        const auto before = set.files();
        const Outcome stopped = run(
            {"prlimit", "--fsize=131072", "--core=0", psxworld_path(), "golden", "update", set.root, "--jobs", "1"});
        CHECK(stopped.status == 2);
        CHECK(set.files() == before);
        CHECK(set.update().out.ends_with("0 added, 2 changed, 0 unchanged\n"));
        CHECK(set.check().status == 0);
    }
}

TEST_CASE("an update that the first release left unfinished after its commit is finished by the next check") {
    const ScratchSet next;
    saved(next.root / "a.psxgpu", animation(3, 2).bytes);
    REQUIRE(next.update().status == 0);
    const ScratchSet set;
    saved(set.root / "a.psxgpu", animation(3).bytes);
    REQUIRE(set.update().status == 0);

    saved(set.root / "a.psxgpu", animation(3, 2).bytes);
    const std::filesystem::path committed = set.root / ".psxworld-commit";
    saved(committed / "a.psxgpu.remove", "");
    std::filesystem::copy(next.root / "a.psxgpu.golden", committed / "a.psxgpu.golden");
    std::filesystem::rename(committed / "a.psxgpu.golden/vram.png", set.root / "a.psxgpu.golden/vram.png");
    CHECK(set.check().status == 0);
    CHECK(set.files() == next.files());
    CHECK_FALSE(std::filesystem::exists(committed));
}

TEST_CASE("the reports put failures first, keep names as text and need no other file") {
    const ScratchSet set;
    const std::string name = "z<script>&'\"\x01\xFF.gpu";
    saved(set.root / "a.gpu", "expect 0 0 0\n");
    saved(set.root / "m.gpu", "nonsense\n");
    saved(set.root / name, "case <b>bold</b>\nexpect 0 0 1\n");
    golden::write_png(std::filesystem::path(set.root / name).replace_extension(".png"),
                      golden::Picture::filled(1024, 512, {8, 0, 0}));
    CHECK(set.check({"--junit", set.dir / "junit.xml", "--html", set.dir / "page.html"}).status == 2);
    const std::string html = content_of(set.dir / "page.html");
    const std::string junit = content_of(set.dir / "junit.xml");
    const std::string as_text = "z&#60;script&#62;&#38;&#39;&#34;??.gpu";
    for (const std::string& text : {html, junit}) {
        CHECK(contains(text, as_text));
        CHECK(contains(text, "&#60;b&#62;bold"));
        CHECK_FALSE(contains(text, "z<script>"));
        CHECK_FALSE(contains(text, "<b>"));
    }
    CHECK(html.find(as_text) < html.find(">a.gpu<"));
    CHECK(contains(junit, R"(tests="3" failures="1" errors="1")"));
    CHECK_FALSE(contains(html, "http:"));
    CHECK_FALSE(contains(html, "https:"));
    int pictures = 0;
    for (std::size_t at = html.find(" src="); at != std::string::npos; at = html.find(" src=", at + 1), ++pictures) {
        CHECK(html.substr(at).starts_with(" src=\"data:image/png;base64,iVBORw0KGgo"));
    }
    CHECK(pictures == 3);
}

}  // namespace psx::test
