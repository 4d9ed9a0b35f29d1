#include "tests/support/catch.hpp"
#include "tests/tools/demo/demo_mesh.hpp"
#include "tools/checks/checks.hpp"

namespace psx::test {

TEST_CASE("the checks of inspect --strict find nothing in the demo") {
    std::string found;
    for (const checks::Issue& issue : checks::summarize(checks::check_world(demo_world()))) {
        found += issue.subject.describe() + ": " + issue.cause + "\n";
    }
    CAPTURE(found);
    CHECK(found.empty());
}

}  // namespace psx::test
