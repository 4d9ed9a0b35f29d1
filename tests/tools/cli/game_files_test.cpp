// The files of a game, and of the cached demo, as inputs and outputs.
#include "tests/golden/recordings/fixtures.hpp"
#include "tests/support/catch.hpp"

namespace psx::test {
namespace {

/// Where the program keeps the demo world. Other versions' worlds may lie beside it, and have not been used as lately.
std::filesystem::path cached_demo() {
    REQUIRE(psxworld({"inspect"}).status == 0);
    const std::filesystem::directory_iterator worlds(binary_dir() / "cache/psxworld");
    const std::vector<std::filesystem::directory_entry> all(begin(worlds), end(worlds));
    return std::ranges::max(all, {}, [](const auto& world) { return world.last_write_time(); }).path();
}

}  // namespace

TEST_CASE("an output does not replace a game's file, even one that is only found on the way") {
    const TempDir dir;
    std::filesystem::copy(cached_demo(), dir / "g", std::filesystem::copy_options::recursive);
    const std::string scenario = saved(dir / "a.toml", "frames = 1\n");
    const std::filesystem::path wmset = dir / "g/world/dat/wmsetus.obj";
    const std::string before = content_of(wmset);
    for (const char* game : {"g", "g/world/dat/wmx.obj"}) {
        CHECK(psxworld({"render", scenario, "--game", dir / game, "--out", dir / "out", "--dump", wmset}).status == 2);
        CHECK_FALSE(std::filesystem::exists(dir / "out"));
    }
    CHECK((content_of(wmset) == before));
    // A new file in the game's folder harms nothing, and neither does writing it again.
    for (int time = 0; time < 2; ++time) {
        CHECK(psxworld({"render", scenario, "--game", dir / "g", "--out", dir / "g/out", "--dump", dir / "g/a.gpu"})
                  .status == 0);
    }
}

TEST_CASE("disc does not replace the disc that it reads, nor the track that a cue sheet names", "[unsanitized]") {
    const TempDir dir;
    if (!have(psxworld({"disc", "--out", dir / "d"}).status == 0, "the console build")) {
        return;
    }
    std::filesystem::copy(dir / "d/psxworld.cue", dir / "d/mine.cue");
    const auto written = std::filesystem::last_write_time(dir / "d/psxworld.bin");
    for (const char* cue : {"d/psxworld.cue", "d/mine.cue"}) {
        const Outcome outcome = psxworld({"disc", "--game", dir / cue, "--out", dir / "d"});
        CHECK(outcome.status == 2);
        CHECK(contains(outcome.err, "is an input too"));
    }
    CHECK((std::filesystem::last_write_time(dir / "d/psxworld.bin") == written));
}

TEST_CASE("demo build replaces a changed file only if it is forced", "[unsanitized]") {
    const TempDir dir;
    const std::string wmset = saved(dir / "g/world/dat/wmsetus.obj", "my mod");
    const Outcome outcome = psxworld({"demo", "build", "--out", dir / "g"});
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "wmsetus.obj: differs from the demo's file"));
    CHECK((content_of(wmset) == "my mod"));
    CHECK_FALSE(std::filesystem::exists(dir / "g/world/dat/wmx.obj"));
    CHECK(psxworld({"demo", "build", "--out", dir / "g", "--force"}).status == 0);
    CHECK(psxworld({"demo", "build", "--out", dir / "g"}).status == 0);
}

TEST_CASE("a cached demo that is damaged, or was left half built, is built again", "[unsanitized]") {
    const TempDir cache;
    const std::filesystem::path world = cache / "psxworld" / cached_demo().filename();
    std::filesystem::create_directories(world);
    std::filesystem::copy(cached_demo(), world, std::filesystem::copy_options::recursive);
    const std::string whole = content_of(world / "world/dat/texl.obj");
    saved(world / "world/dat/texl.obj", std::string(whole).replace(5000, 5000, 5000, '\0'));
    const std::string leftover = saved(world / "world/dat/wmx.obj.01234567.tmp", "half");
    CHECK(run({"env", "XDG_CACHE_HOME=" + cache.path().string(), psxworld_path(), "inspect"}).status == 0);
    CHECK((content_of(world / "world/dat/texl.obj") == whole));
    CHECK_FALSE(std::filesystem::exists(leftover));
}

}  // namespace psx::test
