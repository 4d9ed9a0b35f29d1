#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/locations.hpp"

namespace psx::test {

TEST_CASE("a scenario stored before the world's corrections says why it fails, until it is stored again") {
    const TempDir folder;
    const std::string set = (folder / "set").string(), out = (folder / "out").string();
    std::filesystem::copy(source_dir() / "tests/packaging/release-0.1.0/scenarios", set,
                          std::filesystem::copy_options::recursive);

    const Outcome old = psxworld({"golden", "check", set, "--out", out});
    CHECK(old.status == 1);
    CHECK(contains(old.out, "have since been corrected"));
    CHECK(contains(old.out, "psxworld golden update"));
    CHECK(!contains(old.out, "no longer has"));

    REQUIRE(psxworld({"golden", "update", set}).status == 0);
    CHECK(psxworld({"golden", "check", set, "--out", out}).status == 0);
}

}  // namespace psx::test
