#define CATCH_CONFIG_RUNNER
#include "tests/support/catch.hpp"

#include <cstdio>
#include <cstdlib>

#include "tests/support/locations.hpp"

int main(int argc, char** argv) try {
    // The demo world that the tests build stays in the build folder, out of the user's cache.
    setenv("XDG_CACHE_HOME", (psx::test::binary_dir() / "cache").c_str(), 1);
    return Catch::Session().run(argc, argv);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
