#include <fstream>
#include <nlohmann/json.hpp>

#include <psxworld/golden/pictures/png.hpp>
#include "tools/export/export.hpp"

#include "tests/platform/game/installs.hpp"

namespace psx::kit {
namespace {

using Json = nlohmann::json;

/// Also checks that all that it refers to is there.
Json read_gltf(const std::filesystem::path& path) {
    Json gltf = Json::parse(std::ifstream(path));
    const std::uint64_t size =
        std::filesystem::file_size(path.parent_path() / gltf["buffers"][0]["uri"].get<std::string>());
    CHECK(gltf["buffers"][0]["byteLength"] == size);
    CHECK(std::ranges::all_of(gltf["bufferViews"], [size](const Json& view) {
        const std::uint64_t offset = view["byteOffset"];
        return offset % 4 == 0 && offset + view["byteLength"].get<std::uint64_t>() <= size;
    }));
    for (const Json& image : gltf["images"]) {
        CHECK(golden::read_png(path.parent_path() / image["uri"].get<std::string>()).width > 0);
    }
    return gltf;
}

const Json& accessor(const Json& gltf, const char* attribute) {
    return gltf["accessors"][gltf["meshes"][0]["primitives"][0]["attributes"][attribute].get<std::size_t>()];
}

void no_progress(int /*done*/, int /*total*/) {}

}  // namespace

TEST_CASE("inspect counts what a world holds, and says where it is odd") {
    const test::TempDir folder;
    FileSet world = whole_small_world();
    write_files(folder.path(), world);
    const Json report = Json::parse(test::psxworld({"inspect", "--json", folder.path()}).out);
    CHECK(report["format"] == 1);
    CHECK(report["terrain"]["triangles"] == 835 * 16 * 32);
    CHECK(report["contents"]["rails"] == 14);
    CHECK(report["errors"] == 0);

    // The first triangle of segment 700 names a vertex that is not there.
    world[0].bytes[700 * 0x9000 + 0x44 + 4] = 200;
    write_files(folder.path(), {world[0]});
    const test::Outcome outcome = test::psxworld({"inspect", "--json", folder.path()});
    check_refused(outcome, {"wmx.obj: segment 700, offset 0x48: a triangle names a vertex"});
    CHECK(Json::parse(outcome.out)["errors"] == 1);
}

TEST_CASE("inspect --strict fails for a warning") {
    const test::TempDir folder;
    write_files(folder.path(), demo_world());
    CHECK(test::psxworld({"inspect", "--strict", folder.path()}).status == 0);
    std::filesystem::remove(folder / "world/dat/rail.obj");
    CHECK(test::psxworld({"inspect", folder.path()}).status == 0);
    CHECK(test::psxworld({"inspect", "--strict", folder.path()}).status == 1);
}

TEST_CASE("inspect lists a card's slots, and a name in it stays text") {
    const test::TempDir folder;
    files::write_file(folder / "a.mcr",
                      pack_card({{"\x1B[2Jwiped", Bytes(8192)}, {"BASLUSP00892042600", noisy_save_block(1)}}));
    const test::Outcome outcome = test::psxworld({"inspect", folder / "a.mcr"});
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.out, Catch::Matchers::ContainsSubstring("BASLUSP00892042600") &&
                                Catch::Matchers::ContainsSubstring("?[2Jwiped") &&
                                !Catch::Matchers::ContainsSubstring("\x1B"));
}

TEST_CASE("models are exported as glTF, upright, with their textures and skeletons") {
    const test::TempDir folder;
    exports::export_models(game::Game(as_game_files(small_world())), folder.path(), no_progress);
    // 128 units are a meter, and glTF's y is up.
    const Json rigid = read_gltf(folder / "model-64.gltf");
    CHECK(accessor(rigid, "POSITION")["max"] == Json{1.0, 2.0, 0.0});
    CHECK(accessor(rigid, "POSITION")["min"] == Json{0.0, 0.0, -3.0});
    const Json person = read_gltf(folder / "model-00.gltf");
    CHECK(person["skins"].size() == 1);
    CHECK(person["animations"].size() == 1);
}

TEST_CASE("terrain is exported with its ground types and walk masks", "[unsanitized]") {
    const test::TempDir folder;
    const game::Game game(as_game_files(small_world()));
    exports::export_terrain(game, folder.path(), no_progress);
    const Json terrain = read_gltf(folder / "terrain.gltf");
    CHECK(terrain["nodes"].size() == 768);
    CHECK(read_gltf(folder / "story.gltf")["nodes"].size() == 67);
    CHECK(accessor(terrain, "POSITION")["max"] == Json{64.0, 0.0, 64.0});
    const auto first_value = [&](const char* attribute) {
        std::ifstream file(folder / "terrain.bin", std::ios::binary);
        file.seekg(terrain["bufferViews"][accessor(terrain, attribute)["bufferView"].get<std::size_t>()]["byteOffset"]
                       .get<int>());
        float value = 0;
        file.read(reinterpret_cast<char*>(&value), sizeof value);
        return value;
    };
    CHECK(first_value("_GROUND_TYPE") == 6);
    CHECK(first_value("_WALK_MASK") == 0xC0);

    exports::export_maps(game, folder.path(), 2, no_progress);
    const golden::Picture foot = golden::read_png(folder / "walk-foot.png");
    CHECK((foot.width == 256 && foot.height == 192));
    CHECK(foot.color(100, 100).g > golden::read_png(folder / "walk-garden.png").color(100, 100).g);
}

TEST_CASE("textures and text are exported, and no name in an archive decides where") {
    const test::TempDir folder;
    FileSet world = whole_small_world();
    for (NamedBytes& file : world) {
        file.name = "../../../../escaped/" + file.name;
    }
    write_files(folder / "a/b/game", pack_fs("world", world, Method::kStored));
    const std::filesystem::path out = folder / "a/b/out";
    REQUIRE(
        test::psxworld({"export", "--game", folder / "a/b/game", "--out", out, "--only", "text", "--only", "textures"})
            .status == 0);
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
        CHECK_FALSE(test::contains(entry.path().string(), "escaped"));
    }
    CHECK(files::read_file(out / "text/dialogue.txt", 1000) == from_text("0\tFuel: 5\n1\tÉ\\né\n"));
    const golden::Picture swatch = golden::read_png(out / "textures/world-00.png");
    CHECK((swatch.width == 8 && swatch.height == 2));
    CHECK((swatch.color(0, 0).a == 0 && swatch.color(1, 0).r == 255 && swatch.color(2, 0).g == 255 &&
           swatch.color(3, 0).b == 255));
}

}  // namespace psx::kit
