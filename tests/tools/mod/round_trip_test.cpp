#include <numeric>

#include "tools/mod/tables.hpp"

#include "tests/tools/mod/fixtures.hpp"

namespace psx::kit {
namespace {

void check_same_world(const BuildResult& result, const FileSet& world) {
    CHECK(result.warnings.empty());
    CHECK(result.notes.empty());
    for (std::size_t i = 0; i < world.size(); ++i) {
        INFO(world[i].name);
        CHECK(result.world().all()[i].path == world[i].name);
        CHECK(same_bytes(result.world().all()[i].bytes, world[i].bytes));
    }
}

std::vector<int> every_segment() {
    std::vector<int> segments(world::kFileSegments);
    std::iota(segments.begin(), segments.end(), 0);
    return segments;
}

/// Sends the files through Blender and back into the project.
void pass_through_blender(MemoryProject& project, const std::vector<std::string>& names, bool merge_vertices) {
    const test::TempDir folder;
    // Blender takes its Python library from the first python on the path, which must be the system's.
    std::vector<std::string> command = {"env",
                                        "PATH=/usr/bin:/bin",
                                        "blender",
                                        "--background",
                                        "--factory-startup",
                                        "--python-exit-code",
                                        "1",
                                        "--python",
                                        test::source_dir() / "tests/tools/mod/blender_pass.py",
                                        "--"};
    if (merge_vertices) {
        command.emplace_back("--merge");
    }
    for (const auto& [name, source] : project.files) {
        if (name.ends_with(".png") || std::ranges::count(names, name) != 0) {
            files::write_file(folder / name, project.bytes(name));
        }
    }
    for (const std::string& name : names) {
        command.push_back(folder / name);
    }
    const test::Outcome outcome = test::run(command);
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    for (const std::string& name : names) {
        project.set(name, files::read_file(folder / name, 64 << 20));
        CHECK_SAYS(project.text(name).substr(0, 200), "Blender");
    }
}

}  // namespace

TEST_CASE("the demo builds to the same bytes when every file of its project is decoded", "[unsanitized]") {
    const FileSet world = demo_world();
    MemoryProject project = MemoryProject::of(world, every_segment());
    check_same_world(project.build(), world);
    project.forget_hashes();
    check_same_world(project.build(), world);
}

TEST_CASE("the world at every limit builds to the same bytes", "[unsanitized]") {
    const FileSet world = full_world();
    // The terrain repeats its first nine segments, so those and the ends of its two parts stand for all.
    MemoryProject project = MemoryProject::of(world, {0, 1, 2, 3, 4, 5, 6, 7, 8, 767, 768, 834});
    project.forget_hashes();
    check_same_world(project.build(), world);
}

TEST_CASE("a small world builds to the same bytes") {
    MemoryProject project = level_project();
    project.forget_hashes();
    check_same_world(project.build(), with_whole_terrain(small_world()));
}

TEST_CASE("writing a table's own records gives the demo's bytes") {
    const mod::WorldFiles original(as_game_files(demo_world()));
    mod::WorldFiles rewritten = original;
    std::size_t written = 0;
    for (const mod::RecordTable& table : mod::all_tables()) {
        INFO(table.name);
        if (const std::optional<mod::Records> records = table.read(original)) {
            table.write(*records, rewritten);
            CHECK(same_bytes(rewritten[GameFile::kWmset], original[GameFile::kWmset]));
            CHECK(same_bytes(rewritten[GameFile::kRail], original[GameFile::kRail]));
            ++written;
        }
    }
    CHECK(same_bytes(rewritten[GameFile::kWmx], original[GameFile::kWmx]));
    // The demo has all but the table of the real game's fields.
    CHECK(written + 1 == mod::all_tables().size());
}

TEST_CASE("a pass through Blender changes no byte", "[unsanitized]") {
    if (!test::have(std::filesystem::exists("/usr/bin/blender"), "Blender")) {
        return;
    }
    const bool merge_vertices = GENERATE(false, true);
    const FileSet demo = demo_world();
    // A town, the start with its signs and trees, and one of the story's replacements.
    MemoryProject project = MemoryProject::of(demo, {273, kHomeSegment, 827});
    pass_through_blender(
        project,
        {"terrain/segment-273.glb", "terrain/segment-305.glb", "terrain/segment-827.glb", "models/model-00.glb",
         "models/model-01.glb", "models/model-64.glb", "models/model-74.glb", "models/model-88.glb"},
        merge_vertices);
    check_same_world(project.build(), demo);

    // One block of segment 0 has 255 of everything, and the blocks of segment 1 fill it.
    const FileSet full = full_world();
    project = MemoryProject::of(full, {0, 1});
    pass_through_blender(project, {"terrain/segment-000.glb", "terrain/segment-001.glb"}, merge_vertices);
    check_same_world(project.build(), full);
}

}  // namespace psx::kit
