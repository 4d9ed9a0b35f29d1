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

TEST_CASE("a misspelled command gets the nearest name") {
    CHECK(contains(psxworld({"rendr"}).err, "did you mean 'render'?"));
    CHECK(contains(psxworld({"golden", "chek", "set"}).err, "did you mean 'check'?"));
    CHECK_FALSE(contains(psxworld({"dance"}).err, "did you mean"));
}

TEST_CASE("help is a command too") {
    CHECK(psxworld({"help"}).out == psxworld({"--help"}).out);
    CHECK(psxworld({"help", "gpu", "dis"}).out == psxworld({"gpu", "dis", "--help"}).out);
    CHECK(psxworld({"GPU", "help", "dis"}).out == psxworld({"gpu", "dis", "--help"}).out);
}

TEST_CASE("help and version exit with status 0") {
    CHECK(psxworld({"--help"}).status == 0);
    const Outcome version = psxworld({"--version"});
    CHECK(version.status == 0);
    CHECK(version.out.starts_with("psxworld "));
}

}  // namespace psx::test
