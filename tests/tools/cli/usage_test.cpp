#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

namespace psx::test {

TEST_CASE("bad usage exits with status 2 and says how to get help") {
    for (const auto& arguments : {std::vector<std::string>{}, {"dance"}, {"--loud"}}) {
        const Outcome outcome = psxworld(arguments);
        CHECK(outcome.status == 2);
        CHECK(contains(outcome.err, "--help"));
    }
}

TEST_CASE("help and version exit with status 0") {
    CHECK(psxworld({"--help"}).status == 0);
    const Outcome version = psxworld({"--version"});
    CHECK(version.status == 0);
    CHECK(version.out.starts_with("psxworld "));
}

}  // namespace psx::test
