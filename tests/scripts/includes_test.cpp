#include <string>

#include "platform/files/file_io.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

namespace psx::test {
namespace {

Outcome check_includes(const std::filesystem::path& root) {
    return run({"python3", source_dir() / "scripts/check_includes.py", root});
}

bool have_python() { return have(run({"sh", "-c", "command -v python3"}).status == 0, "Python 3"); }

}  // namespace

TEST_CASE("every include of the project keeps to its layers") {
    if (!have_python()) {
        return;
    }
    const Outcome outcome = check_includes(source_dir());
    INFO(outcome.out << outcome.err);
    CHECK(outcome.status == 0);
}

TEST_CASE("a wrong include is found, and named with its file and line") {
    if (!have_python()) {
        return;
    }
    const TempDir tree;
    files::write_file(tree / "include/psxworld/gpu/gpu.hpp", "");
    files::write_file(tree / "gpu/simd/lanes.hpp", "#include <psxworld/gpu/gpu.hpp>\n");
    files::write_file(tree / "world/draw/sky.hpp", "#include \"world/sim/camera/camera.hpp\"\n");
    files::write_file(tree / "world/sim/terrain/ground.hpp", "");
    files::write_file(tree / "world/sim/objects/table.hpp", "#include \"world/sim/terrain/ground.hpp\"\n");
    files::write_file(tree / "world/sim/camera/camera.hpp", "#include \"world/sim/objects/table.hpp\"\n");
    REQUIRE(check_includes(tree.path()).status == 0);

    const auto [file, header, message] = GENERATE(table<std::string, std::string, std::string>({
        {"world/sim/terrain/a.cpp", "\"world/draw/sky.hpp\"", "a.cpp:2: world/sim may not include world/draw/sky.hpp"},
        {"world/draw/a.cpp", "<psxworld/gpu/gpu.hpp>", "a.cpp:2: world/draw may not include gpu/gpu.hpp"},
        {"include/psxworld/gpu/packets/a.hpp", "<psxworld/gpu/gpu.hpp>", "a.hpp:2: gpu/packets may not include"},
        {"include/psxworld/gpu/a.hpp", "\"gpu/simd/lanes.hpp\"", "a.hpp:2: a public header may not include"},
        {"world/sim/a.cpp", "\"../draw/sky.hpp\"", "a.cpp:2: no header ../draw/sky.hpp"},
        {"world/sim/a.cpp", "<world/draw/sky.hpp>", "a.cpp:2: world/sim may not include world/draw/sky.hpp"},
        {"world/sim/terrain/a.cpp", "\"world/sim/camera/camera.hpp\"", "world/sim: a cycle between subfolders"},
    }));
    files::write_file(tree / file, "// The first line.\n#include " + header + "\n");
    const Outcome outcome = check_includes(tree.path());
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.out, Catch::Matchers::ContainsSubstring(message));
}

}  // namespace psx::test
