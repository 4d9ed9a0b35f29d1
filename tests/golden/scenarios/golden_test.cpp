#include <fmt/format.h>

#include <psxworld/golden/pictures/png.hpp>
#include "platform/runtime/scenario.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"
#include "tools/game_options/places.hpp"

#include "tests/golden/scenarios/demo_game.hpp"

namespace psx::golden {
namespace {

std::filesystem::path stored_set() { return test::source_dir() / "golden/scenarios"; }

/// A set that has only the walk.
struct WalkSet {
    WalkSet() {
        std::filesystem::create_directory(root);
        for (const char* name : {"walk.toml", "walk.golden"}) {
            std::filesystem::copy(stored_set() / name, root / name);
        }
    }
    test::Outcome check() const { return test::psxworld({"golden", "check", root, "--out", out}); }

    test::TempDir folder;
    std::filesystem::path root = folder / "set", out = folder / "out";
};

void check_stored_set(const char* rasterizer) {
    const auto count = std::ranges::count_if(std::filesystem::directory_iterator(stored_set()),
                                             [](const auto& entry) { return entry.path().extension() == ".toml"; });
    const test::Outcome outcome = test::psxworld({"golden", "check", stored_set(), "--rasterizer", rasterizer, "--out",
                                                  test::binary_dir() / "golden-failures" / rasterizer});
    INFO(outcome.out << outcome.err);
    CHECK(outcome.out.ends_with(fmt::format("\n{} passed, 0 failed\n", count)));
    CHECK(outcome.err.empty());
}

}  // namespace

TEST_CASE("every golden scenario gives its stored frames and state") { check_stored_set("simd"); }

TEST_CASE("the reference rasterizer gives those frames too", "[unsanitized]") { check_stored_set("reference"); }

TEST_CASE("one changed pixel fails a golden scenario, which names it and its packet, and leaves the pictures") {
    const WalkSet set;
    Picture picture = read_png(set.root / "walk.golden/frame-00060.png");
    picture.pixels[210 * picture.width + 250] ^= 1;
    write_png(set.root / "walk.golden/frame-00060.png", picture);

    const test::Outcome outcome = set.check();
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.out, Catch::Matchers::ContainsSubstring("frame 60: the picture differs: 1 pixel") &&
                                Catch::Matchers::ContainsSubstring("(250, 210)"));
    int pictures = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(set.out)) {
        pictures += entry.path().extension() == ".png" ? 1 : 0;
    }
    CHECK(pictures == 3);
    const files::Bytes report = files::read_file(set.out / "report.html", 1 << 24);
    CHECK(test::contains(std::string(report.begin(), report.end()), "terrain square"));
}

TEST_CASE("a change of one unit fails a golden scenario, which names the frame and the field") {
    const WalkSet set;
    REQUIRE(set.check().status == 0);
    runtime::Scenario scenario = load_scenario(set.root / "walk.toml", cli::places());
    const std::int32_t x = scenario.start.position.x++;
    files::write_file(set.root / "walk.toml", format_scenario(scenario));

    const test::Outcome outcome = set.check();
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.out, Catch::Matchers::ContainsSubstring(fmt::format(
                                "frame 1: the state differs: player.position.x is {}, expected {}", x + 1, x)));
}

}  // namespace psx::golden
