// Shots and budgets in a golden set, and recordings that their program did not finish.
#include "tests/support/catch.hpp"

#include <psxworld/golden/pictures/png.hpp>
#include <psxworld/golden/recordings/recorder.hpp>
#include "tests/golden/sets/scratch_set.hpp"

namespace psx::test {

TEST_CASE("a recording keeps the frames that its checks name as pictures") {
    const ScratchSet set;
    saved(set.root / "a.psxgpu", animation(5).bytes);
    saved(set.root / "a.psxgpu.checks", "version 1\r\nShots 1 003  # two of them\r\n");
    REQUIRE(set.update().status == 0);
    CHECK(golden::read_png(set.root / "a.psxgpu.golden/frame-00003.png").at(3, 120) == 0x03F0);
    CHECK(set.check().status == 0);

    saved(set.root / "a.psxgpu", animation(5, 3).bytes);
    const std::string out = set.check().out;
    CHECK(contains(out, "frame 3: the screen differs from frame-00003.png"));
    CHECK(contains(out, "the primitives of frame 3: 1 recolored"));
    CHECK(contains(set.report(), "the primitives of frame 3: 1 recolored"));

    saved(set.root / "a.psxgpu", animation(5).bytes);
    saved(set.root / "a.psxgpu.checks", "shots 2");
    CHECK(contains(set.check().out, "its shot frame-00002.png is missing"));
    REQUIRE(set.update().status == 0);
    CHECK_FALSE(std::filesystem::exists(set.root / "a.psxgpu.golden/frame-00003.png"));

    for (const char* bad : {"shots 5", "shots", "shot 1", "budget", "budget fast", "budget 9 to 1", "version 2"}) {
        saved(set.root / "a.psxgpu.checks", bad);
        const Outcome outcome = set.check();
        CAPTURE(bad);
        CHECK((outcome.status == 2 && contains(outcome.out + outcome.err, "a.psxgpu.checks: line 1")));
    }
}

TEST_CASE("a recording fails when a frame is over its budget, although its pixels are the same") {
    const ScratchSet set;
    const std::string fill = "gp0 02FFFFFF 0 400100\n";  // 1,458 clocks
    saved(set.root / "a.gpu", fill + fill + "frame\n" + fill + "frame\n");
    saved(set.root / "a.gpu.checks", "budget 1458 from 1");
    REQUIRE(set.update().status == 0);
    CHECK(set.check().status == 0);
    saved(set.root / "a.gpu", fill + fill + "frame\n" + fill + fill + "frame\n");
    const Outcome outcome = set.check();
    CHECK(outcome.status == 1);
    CHECK(contains(outcome.out, "frame 1: drawing takes 2916 clocks on a console, and the budget is 1458"));
}

TEST_CASE("golden data that was stored without the texture cache says so when stale texels change a frame") {
    const ScratchSet set;
    saved(set.root / "a.gpu",
          "gp0 E407FFFF E1000108 020000FF 200 100010 75000000 0 0 0200FF00 200 100010 75000000 0 0");
    REQUIRE(psxworld({"golden", "update", set.root, "--no-texture-cache"}).status == 0);
    CHECK(set.check({"--no-texture-cache"}).status == 0);
    CHECK(contains(set.check().out, "frame 0: the golden data was stored without the texture cache"));
}

TEST_CASE("a scenario is held to its budget, and the gpu commands trace its packets", "[unsanitized]") {
    const ScratchSet set;
    const std::string file = saved(set.root / "a.toml", "frames = 3\nbudget = \"1000%\"\nbudget_from = 2\n");
    REQUIRE(set.update().status == 0);
    CHECK(set.check().status == 0);
    saved(file, "frames = 3\nbudget = 1000\nbudget_from = 2\n");
    const Outcome outcome = set.check();
    CHECK((outcome.status == 1 && contains(outcome.out, "the budget is 1000; 2 of 2 frames are over")));
    const Outcome profile = psxworld({"gpu", "profile", file});
    CHECK((profile.status == 1 && contains(profile.out, "%  terrain square, ")));

    const std::string walk = saved(set.dir / "b.toml", "frames = 40\n[input]\n30-40 = \"up\"\n");
    const std::string stand = saved(set.dir / "c.toml", "frames = 40\n");
    const std::string diff = psxworld({"gpu", "diff", stand, walk}).out;
    CHECK((diff.starts_with("first difference: frame 30") && contains(diff, "the primitives of frame 30: ")));
    CHECK(contains(psxworld({"gpu", "explain", walk, "20", "200"}).out, ", terrain square ("));
    CHECK(contains(psxworld({"gpu", "dis", walk}).out, "  @0"));
}

TEST_CASE("a program that dies while it records fails the set, and its frames can be replayed") {
    const std::string ending = GENERATE(".psxgpu.zst", ".psxgpu.xz", ".psxgpu", ".gpu");
    const ScratchSet set;
    const std::filesystem::path file = set.root / ("mine" + ending), left = set.root / ("mine.unfinished" + ending);
    // Returns what is on disk just before the end, which is what a crash there would leave.
    const auto record = [&](std::uint32_t color) {
        gpu::Gpu gpu;
        golden::Recorder recorder(gpu, file);
        for (int frame = 0; frame < 2; ++frame) {
            gpu.write_gp0(Words{0x02000000 | color, 0, 0x00100010});
            gpu.vblank();
        }
        std::string on_disk = content_of(left);
        recorder.finish();
        return on_disk;
    };
    const std::string blue_frames = record(0xFF0000);
    record(0x0000FF);
    REQUIRE(set.update().status == 0);

    saved(left, blue_frames);
    const Outcome outcome = set.check();
    CHECK((outcome.status == 1 &&
           contains(outcome.out, "FAIL mine" + ending + "\n    the program that was recording stopped")));
    const Outcome replay = psxworld({"gpu", "replay", left, "--vram", set.dir / "vram.png"});
    CHECK((replay.status == 0 && replay.out.starts_with("2 frames")));
    CHECK(golden::read_png(set.dir / "vram.png").at(1, 1) == 0x7C00);

    record(0x0000FF);
    CHECK(set.check().status == 0);
}

}  // namespace psx::test
