// psxworld gpu profile. The times are worked out by hand from the table in docs/profiling.md.
#include "tests/support/catch.hpp"

#include <psxworld/golden/pictures/png.hpp>
#include "tests/golden/recordings/fixtures.hpp"

namespace psx::test {
namespace {

// A fill of 256 x 64 takes 338 + 16 * 70 = 1,458 clocks, and a flat rectangle of 128 x 64 takes 185 + 64 * 67 = 4,473.
const std::string kThreeFrames =
    "gp0 E3000000 E407FFFF 02000000 0 1FF03FF\nstart\n"
    "gp0 02000000 0 400100\nframe\n"
    "gp0 02000000 0 400100\nlabel \"big\" box\ngp0 60FFFFFF 0 400080\nlabel\nframe\n"
    "gp1 08000008\nframe\n";

}  // namespace

TEST_CASE("profile gives each frame's time by part, leaves the set-up out, and names the costliest commands") {
    const TempDir dir;
    const Outcome outcome = psxworld({"gpu", "profile", saved(dir / "a.gpu", kThreeFrames)});
    CAPTURE(outcome.out);
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.out,
                   "     0      1458       0%         0         0         0         0      1458\n"
                   "     1      5931       1%         0      4473         0         0      1458\n"));
    CHECK(contains(outcome.out, "the slowest is frame 1: 5931 clocks"));
    CHECK(contains(outcome.out, "     4473  75%  frame 1, command 4 (line 7), \"\"big\" box\"\n"));
    CHECK(outcome.out.ends_with("3 frames, 2463 clocks on average, 0 longer than a field\n"));
}

TEST_CASE("profile's JSON has every frame's clocks and its field") {
    const TempDir dir;
    const std::string json = psxworld({"gpu", "profile", saved(dir / "a.gpu", kThreeFrames), "--json"}).out;
    if (have(run({"python3", "--version"}).status == 0, "python3, which parses the JSON")) {
        const std::string script =
            "import json, sys; frames = json.load(open(sys.argv[1]))['frames']\n"
            "print([(f['clocks'], f['field']) for f in frames], frames[1]['costliest'][0]['label'])";
        CHECK(run({"python3", "-c", script, saved(dir / "a.json", json)}).out ==
              "[(1458, 566122), (5931, 566122), (0, 680624)] \"big\" box\n");
    }
}

TEST_CASE("profile fails when a frame is over the budget, and only then") {
    const TempDir dir;
    const std::string file = saved(dir / "a.gpu", kThreeFrames);
    CHECK(psxworld({"gpu", "profile", file, "--budget", "5931"}).status == 0);
    CHECK(psxworld({"gpu", "profile", file, "--budget", "5930"}).status == 1);
    CHECK(psxworld({"gpu", "profile", file, "--budget", "5930", "--json"}).status == 1);
    CHECK(psxworld({"gpu", "profile", file, "--budget", "2%"}).status == 0);
    CHECK(psxworld({"gpu", "profile", file, "--budget", "1%"}).status == 1);
    CHECK(psxworld({"gpu", "profile", file, "--budget", "1%", "--from", "2"}).status == 0);
    for (const char* bad : {"0", "-5", "fast", "%", "1.5%"}) {
        CHECK(psxworld({"gpu", "profile", file, "--budget", bad}).status == 2);
    }
    CHECK(psxworld({"gpu", "profile", file, "--frame", "3"}).status == 2);
}

TEST_CASE("profile draws the overdraw and the cache misses of the slowest frame, and a chart") {
    const TempDir dir;
    // A 15-bit sprite of 16 x 16 with transparent texels, half over a tile. Each line of the cache holds four texels.
    const std::string file =
        saved(dir / "a.gpu", "frame\ngp0 E3000000 E407FFFF E1000108 78FFFFFF 200020 7C808080 200028 0\nframe");
    REQUIRE(psxworld({"gpu", "profile", file, "--out", dir / "out"}).status == 0);
    const golden::Picture overdraw = golden::read_png(dir / "out/overdraw.png");
    REQUIRE((overdraw.width == 24 && overdraw.height == 16));
    const auto is_blue = [](golden::Rgba color) { return color.b > 2 * color.g; };
    CHECK((is_blue(overdraw.color(7, 3)) && overdraw.color(8, 3).g > 2 * overdraw.color(8, 3).r - 1 &&
           !is_blue(overdraw.color(15, 3)) && is_blue(overdraw.color(16, 3))));
    const golden::Picture misses = golden::read_png(dir / "out/misses.png");
    for (int x = 0; x < 24; ++x) {
        CHECK((misses.color(x, 3).r != misses.color(x, 3).g) == (x >= 8 && x % 4 == 0));
    }
    CHECK(contains(content_of(dir / "out/chart.svg"), "<title>frame 1: "));
}

}  // namespace psx::test
