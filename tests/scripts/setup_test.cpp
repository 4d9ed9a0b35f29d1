#include <filesystem>
#include <string>

#include "platform/files/file_io.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

namespace psx::test {

TEST_CASE("the set-up names the packages that an older system has too old") {
    if (!have(run({"sh", "-c", "command -v apt-get"}).status == 0, "Debian's package tools")) {
        return;
    }
    // This stands in for dpkg-query on a system that has every package, but an old Highway and an old GCC.
    const TempDir programs;
    files::write_file(programs / "dpkg-query", R"(#!/bin/sh
shift 3
for package; do
    case $package in
        libhwy-dev) echo "installed $package 0.16.0-2" ;;
        g++) echo "installed $package 4:11.2.0-1" ;;
        *) echo "installed $package 9:99" ;;
    esac
done
)");
    std::filesystem::permissions(programs / "dpkg-query", std::filesystem::perms::owner_all);
    const Outcome outcome =
        run({"sh", "-c", R"(PATH=$0:$PATH "$1" build)", programs.path(), source_dir() / "scripts/setup.sh"});
    CHECK_THAT(outcome.err,
               Catch::Matchers::ContainsSubstring("too old:\n  g++ 12 or later\n  libhwy-dev 1.0 or later\nThe build"));
}

TEST_CASE("a test run ends by saying what went unchecked") {
    const TempDir folder;
    const std::string skip = "SKIPPED: this test needs the console captures in ../shared\n";
    files::write_file(folder / "log", skip + "All tests passed\n" + skip);
    CHECK(run({source_dir() / "scripts/list-skipped.sh", folder / "log"}).out ==
          "NOT CHECKED: 2 of the tests skipped for want of the console captures in ../shared\n");
}

}  // namespace psx::test
