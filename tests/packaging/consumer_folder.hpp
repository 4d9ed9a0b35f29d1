// A folder outside the checkout, in which to do what another project's developer would.
#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

#include <filesystem>
#include <string>

namespace psx::test {

class ConsumerFolder {
public:
    const std::filesystem::path& path() const { return folder_.path(); }

    /// Runs bash commands in `subfolder`. $SOURCE and $BUILD are this project's folders. Whatever is installed in
    /// $PREFIX is on the search paths, and the user's cache is the build's.
    Outcome attempt(const std::string& commands, const std::filesystem::path& subfolder = ".") const {
        const std::string prefix = path() / "prefix";
        return run({"env", "-C", path() / subfolder, "SOURCE=" + source_dir().string(),
                    "BUILD=" + binary_dir().string(), "PREFIX=" + prefix, std::string("LIBDIR=") + PSXWORLD_LIBDIR,
                    "CMAKE_PREFIX_PATH=" + prefix, "PKG_CONFIG_PATH=" + prefix + "/" PSXWORLD_LIBDIR "/pkgconfig",
                    "CMAKE_GENERATOR=Ninja", "bash", "-euo", "pipefail", "-c", "PATH=$PREFIX/bin:$PATH\n" + commands});
    }

    /// The same, but they must succeed. Returns their output.
    std::string shell(const std::string& commands, const std::filesystem::path& subfolder = ".") const {
        const Outcome outcome = attempt(commands, subfolder);
        INFO(commands << "\n" << outcome.out << outcome.err);
        REQUIRE(outcome.status == 0);
        return outcome.out;
    }

    /// Installs somewhere and then moves the files, so that nothing can rely on the place.
    void install() const { shell(R"(cmake --install "$BUILD" --prefix "$PWD/staged" && mv staged "$PREFIX")"); }

    /// Copies a project from tests/packaging/consumers and builds it, into NAME/build.
    void build(const std::string& name, const std::string& options = "") const {
        shell("cp -r \"$SOURCE/tests/packaging/consumers/" + name + "\" . && cmake -S " + name + " -B " + name +
              "/build " + options + " && cmake --build " + name + "/build -j 2");
    }

private:
    TempDir folder_;
};

}  // namespace psx::test
