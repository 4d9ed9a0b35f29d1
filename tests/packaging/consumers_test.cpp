#include "platform/files/file_io.hpp"

#include "tests/packaging/consumer_folder.hpp"

namespace psx::test {
namespace {

const std::string kAllRight = "0 pixels wrong\n";

/// find_package(X REQUIRED) is then an error.
const std::string kWithoutTools =
    " -DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON -DCMAKE_DISABLE_FIND_PACKAGE_Catch2=ON -DCMAKE_DISABLE_FIND_PACKAGE_CLI11=ON"
    " -DCMAKE_DISABLE_FIND_PACKAGE_benchmark=ON -DCMAKE_DISABLE_FIND_PACKAGE_tomlplusplus=ON";
const std::string kHighwayAlone =
    kWithoutTools + " -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON";

void check_c_consumer(const ConsumerFolder& folder) {
    folder.build("c", kHighwayAlone);
    CHECK(folder.shell("c/build/c_consumer") == kAllRight);
    CHECK(folder.shell("cc c/main.c $(pkg-config --cflags --libs psxworld) -o by_pkg_config\n"
                       "LD_LIBRARY_PATH=$PREFIX/$LIBDIR ./by_pkg_config") == kAllRight);
}

}  // namespace

TEST_CASE("a C project builds with the tarball, by find_package and by pkg-config") {
    const ConsumerFolder folder;
    folder.shell(R"(cpack --config "$BUILD/CPackConfig.cmake" -G TGZ -B .
                      mkdir "$PREFIX" && tar -xf psxworld-*.tar.gz -C "$PREFIX" --strip-components 1)");
    check_c_consumer(folder);

    // The package must not lean on the checkout.
    CHECK(folder.attempt(R"(grep -rF -e "$SOURCE" -e "$BUILD" "$PREFIX/$LIBDIR"/{cmake,pkgconfig})").out.empty());
}

TEST_CASE("a C++ project builds with FetchContent and shared libraries, which a C project can then use") {
    if (!have(run({"sh", "-c", "command -v git"}).status == 0, "git")) {
        return;
    }
    const ConsumerFolder folder;
    // A repository of the source as it is now, committed or not.
    folder.shell(R"(unset "${!GIT_@}" && git init -q -b main origin
                      cp -r "$SOURCE"/{CMakeLists.txt,LICENSE,cmake,docs,examples,include,c,gte,gpu,machine} origin
                      git -C origin add -A
                      git -C origin -c user.name=test -c user.email= -c commit.gpgsign=false commit -q -m source)");
    folder.build("cpp", R"(-DPSXWORLD_URL="file://$PWD/origin" -DBUILD_SHARED_LIBS=ON -DPSXWORLD_INSTALL=ON )"
                        "-DCMAKE_INSTALL_LIBDIR=$LIBDIR" +
                            kHighwayAlone);
    CHECK(folder.shell("cpp/build/cpp_consumer") == kAllRight);

    folder.shell(R"(cmake --install cpp/build --prefix "$PREFIX" && rm -rf cpp)");
    check_c_consumer(folder);
    CHECK(contains(folder.shell("readelf -d c/build/c_consumer"), "libpsxworld_c.so.0."));
}

TEST_CASE("a project builds with add_subdirectory, and the toolkit needs none of the tools' libraries") {
    const ConsumerFolder folder;
    folder.build("subdirectory", R"(-DPSXWORLD_FOLDER="$SOURCE")" + kWithoutTools);
    CHECK(folder.shell("subdirectory/build/subdirectory_consumer") == kAllRight);

    const std::string command =
        folder.shell("grep 'command.*subdirectory_consumer.dir' subdirectory/build/compile_commands.json");
    INFO(command);
    CHECK_FALSE(contains(command, " -W"));
    CHECK_FALSE(contains(command, " -f"));
}

TEST_CASE("the installed headers are complete and each is in the manual") {
    const ConsumerFolder folder;
    folder.install();
    const std::string page = files::read_text(source_dir() / "docs/embedding.md", 1 << 20);
    const std::filesystem::path root = folder.path() / "prefix/include/psxworld";
    std::string includes;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
        if (entry.is_regular_file()) {
            const std::string header = entry.path().lexically_relative(root);
            CAPTURE(header);
            CHECK(contains(page, "`" + header + "`"));
            includes += "#include <psxworld/" + header + ">\n";
        }
    }
    CHECK(contains(includes, "gpu/gpu.hpp"));
    files::write_file(folder.path() / "all.cpp", includes);
    folder.shell("c++ -std=c++20 -Wall -Wextra -Werror -fsyntax-only all.cpp $(pkg-config --cflags psxworld-toolkit)");
}

TEST_CASE("the psxworld in the .deb runs the demo from another folder") {
    if (!have(run({"sh", "-c", "command -v dpkg-shlibdeps"}).status == 0, "dpkg-dev")) {
        return;
    }
    const ConsumerFolder folder;
    folder.shell(R"(cpack --config "$BUILD/CPackConfig.cmake" -G DEB -B . && dpkg -x psxworld_*.deb root
                      mv root/usr "$PREFIX" && mkdir elsewhere)");
    CHECK(contains(folder.shell("dpkg --field psxworld_*.deb Depends"), "libstdc++"));

    // With an empty cache, so that it has to build the demo world too.
    folder.shell(R"(XDG_CACHE_HOME=$PWD/cache psxworld render "$PREFIX/share/psxworld/tour.toml" --out tour)",
                 "elsewhere");
    folder.shell(R"("$BUILD/bin/psxworld" render "$SOURCE/golden/scenarios/tour.toml" --out tour
                      ls tour/frame-*.png && diff -r tour elsewhere/tour)");
}

}  // namespace psx::test
