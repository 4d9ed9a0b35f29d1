#include <fmt/format.h>

#include <psxworld/golden/pictures/png.hpp>
#include "platform/game/segment_reader.hpp"
#include "tools/assets/texels.hpp"
#include "tools/mod/scene.hpp"

#include "tests/tools/mod/fixtures.hpp"

namespace psx::kit {
namespace {

using assets::GltfMesh;
using assets::GltfVertex;

const std::string kGrassMaterial = "land-p00-g06-f00-wc0";

/// Reads one of the project's glTF files, and writes it back as an editor would.
struct MeshEditor {
    MeshEditor(const MemoryProject& project, const std::string& name,
               GltfMesh::Kind kind = GltfMesh::Kind::kEditableTerrain)
        : mesh{kind} {
        const mod::Scene scene =
            mod::read_scene(project.bytes(name), name, [](const std::string&) { return std::nullopt; });
        object = scene.objects[0].names[0];
        for (const mod::SceneTriangle& triangle : scene.objects[0].triangles) {
            for (const int i : {0, 2, 1}) {
                const mod::SceneCorner& corner = triangle.corners[i];
                mesh.corners[scene.materials[triangle.material].name].push_back(
                    {corner.position, corner.uv, corner.identity});
            }
        }
    }

    /// Segment 0 starts at (-1024, 0, -768). These coordinates count from there.
    static assets::Vec3 at(float x, float up, float south) { return {x - 1024, up, south - 768}; }

    void raise(const assets::Vec3& point, float by) {
        for (auto& [material, corners] : mesh.corners) {
            for (GltfVertex& corner : corners) {
                corner.position[1] += corner.position == point ? by : 0;
            }
        }
    }

    void add(const std::string& material, const std::array<assets::Vec3, 3>& points,
             const assets::Vec2& uv = {0.3F, 0.1F}) {
        for (const assets::Vec3& point : points) {
            mesh.corners[material].push_back({point, uv});
        }
    }

    Bytes file() const {
        return assets::write_glb([this](assets::GltfWriter& writer) {
            for (const auto& entry : mesh.corners) {
                writer.add_material(entry.first, "", false);
            }
            writer.add_object(object, mesh);
        });
    }

    GltfMesh mesh;
    std::string object;
};

const std::string kFirstSegment = "terrain/segment-000.glb";

MemoryProject with_segment(const MeshEditor& editor) {
    MemoryProject project = level_project();
    project.set(kFirstSegment, editor.file());
    return project;
}

/// Holds a build, so that the views of its first segment stay valid.
struct BuiltSegment {
    explicit BuiltSegment(const MeshEditor& editor) : result(with_segment(editor).build()) {
        game::Findings findings({});
        world::read_segment(result.world()[GameFile::kWmx], after, {findings, GameFile::kWmx});
        world::read_segment(result.built.original[GameFile::kWmx], before, {findings, GameFile::kWmx});
    }

    BuildResult result;
    world::Segment before, after;
};

}  // namespace

TEST_CASE("a raised vertex moves in every triangle that has it, and nothing else moves") {
    MeshEditor editor(level_project(), kFirstSegment);
    editor.raise(MeshEditor::at(4, 0, 4), 1.5F);
    const BuiltSegment built(editor);
    CHECK(built.result.warnings.empty());
    const world::Block& before = built.before.blocks[0];
    const world::Block& after = built.after.blocks[0];
    REQUIRE(after.triangles.size() == 32);
    int raised = 0;
    for (std::size_t i = 0; i < 32 * 3; ++i) {
        const gte::ShortVector old = before.vertices[before.triangles[i / 3].vertices[i % 3]];
        const gte::ShortVector now = after.vertices[after.triangles[i / 3].vertices[i % 3]];
        const bool is_peak = old.x == 512 && old.z == -512;
        CHECK(gte::widen(now) == gte::Vector{old.x, is_peak ? -192 : 0, old.z});
        raised += is_peak ? 1 : 0;
        // Normals point up, and those west of the peak lean to the west.
        const gte::ShortVector normal = after.normals[after.triangles[i / 3].normals[i % 3]];
        CHECK(normal.y < -3500);
        if (i / 3 == 1 && old.x == 0) {
            CHECK(normal.x < -400);
        }
    }
    CHECK(raised == 6);
    CHECK(same_bytes(world::tail(built.result.world()[GameFile::kWmx], world::kSegmentBytes),
                     world::tail(built.result.built.original[GameFile::kWmx], world::kSegmentBytes)));
}

TEST_CASE("a new triangle goes to the block under it, with the bytes of its material's name") {
    MeshEditor editor(level_project(), kFirstSegment);
    editor.add("Land-P01-G28-F08-WF7.002",
               {MeshEditor::at(17, 1, 17), MeshEditor::at(17, 1, 19), MeshEditor::at(19, 1, 17)});
    const BuiltSegment built(editor);
    REQUIRE(built.after.blocks[5].triangles.size() == 33);
    const world::Triangle& added = built.after.blocks[5].triangles[32];
    CHECK(same_bytes(world::Bytes(&added.uv[0].u, 10), from_hex("4C 19 4C 19 4C 19 11 1C 08 F7")));
    CHECK(gte::widen(built.after.blocks[5].vertices[added.vertices[1]]) == gte::Vector{384, -128, -128});
    CHECK(gte::widen(built.after.blocks[5].normals[added.normals[0]]) == gte::Vector{0, -4096, 0});
}

TEST_CASE("deleting a triangle renumbers only the last, and a draw point on either is reported") {
    MemoryProject project = demo_project();
    const std::string name = "terrain/segment-305.glb";
    MeshEditor editor(project, name);
    for (auto& [material, corners] : editor.mesh.corners) {
        std::erase_if(corners, [](const GltfVertex& corner) { return corner.identity[0] == 1 + 256 * 15; });
    }
    std::erase_if(editor.mesh.corners, [](const auto& entry) { return entry.second.empty(); });
    // The square of block 15 of that segment.
    const int square = 17 * 4 + 3 + 128 * (9 * 4 + 3);
    const std::string points = project.text("tables/draw-points.csv");
    const std::size_t row = points.find("\n0,");
    project.replace("tables/draw-points.csv", points.substr(row, points.find('\n', row + 1) - row),
                    fmt::format("\n0,{},0,0", square));
    FileSet world = demo_world();
    file_in(world, "wmsetus.obj") = project.build().world()[GameFile::kWmset];
    project = MemoryProject::of(world, {});
    project.set(name, editor.file());

    const BuildResult result = project.build();
    CHECK_SAYS(result.warnings, fmt::format("tables/draw-points.csv: names triangle 0 of square {}", square));
    const game::Game before(as_game_files(world));
    const game::Game after = game_of(result);
    game::SegmentReader old_reader(before);
    game::SegmentReader new_reader(after);
    const auto old_triangles = old_reader.read(kHomeSegment).blocks[15].triangles;
    const auto new_triangles = new_reader.read(kHomeSegment).blocks[15].triangles;
    REQUIRE(new_triangles.size() + 1 == old_triangles.size());
    for (std::size_t i = 0; i < new_triangles.size(); ++i) {
        const world::Triangle& expected = i == 0 ? old_triangles.back() : old_triangles[i];
        CHECK(same_bytes(world::Bytes(&new_triangles[i].uv[0].u, 10), world::Bytes(&expected.uv[0].u, 10)));
    }
}

TEST_CASE("mistakes in the terrain are reported with the file and the object") {
    MeshEditor editor(level_project(), kFirstSegment);
    const std::array inside = {MeshEditor::at(1, 1, 1), MeshEditor::at(1, 1, 2), MeshEditor::at(2, 1, 1)};
    const auto refusal = [&editor] { return refusal_of(with_segment(editor)); };
    SECTION("a vertex that is moved in one triangle only") {
        editor.mesh.corners[kGrassMaterial][4].position[1] += 1;
        CHECK_SAYS(with_segment(editor).build().warnings, "the surface is torn at 1 point(s)");
    }
    SECTION("a vertex that is raised on the border with another segment") {
        editor.raise(MeshEditor::at(64, 0, 4), 1);
        const std::string findings = findings_of(with_segment(editor).build());
        CHECK_SAYS(findings, "warning: terrain/segment-000.glb: object ");
        CHECK_SAYS(findings, "the seam with block 0 of segment 1 is torn: the ground's heights differ by 128");
    }
    SECTION("UVs in two cells") {
        editor.mesh.corners[kGrassMaterial][0].uv = {0.3F, 0};
        CHECK_SAYS(findings_of(with_segment(editor).build()),
                   "block 0, triangle 0: a land triangle's UVs must all lie in one");
    }
    SECTION("a triangle across a block's border") {
        editor.add(kGrassMaterial, {MeshEditor::at(1, 1, 1), MeshEditor::at(1, 1, 2), MeshEditor::at(20, 1, 1)});
        CHECK_SAYS(with_segment(editor).build().warnings, "block 0, triangle 32: the triangle leaves its block");
    }
    SECTION("a material with no meaning") {
        editor.add("Material.001", inside);
        CHECK_SAYS(refusal(), "a terrain material is named like land-p02-g06-f80-wf7");
    }
    SECTION("flags that contradict the material's kind") {
        editor.add("land-p00-g06-f20-wc0", inside);
        CHECK_SAYS(refusal(), "the flags f20 make it road");
    }
    SECTION("a repeating texture") {
        editor.add(kGrassMaterial, inside, {1.5F, 0});
        CHECK_SAYS(refusal(), "is outside its texture");
    }
    SECTION("a position that is not a number") {
        editor.mesh.corners[kGrassMaterial][5].position[0] = std::numeric_limits<float>::quiet_NaN();
        CHECK_SAYS(refusal(), "more than 255 meters from the segment's corner");
    }
    SECTION("one triangle more than a block holds") {
        for (int i = 32; i < 255; ++i) {
            editor.add(kGrassMaterial, inside);
        }
        CHECK(refusal().empty());
        editor.add(kGrassMaterial, inside);
        CHECK_SAYS(refusal(), "block 0 has 256 triangles");
    }
    SECTION("more bytes than a segment holds") {
        for (int i = 0; i < 16 * 200; ++i) {
            const auto x = static_cast<float>(i % 4 * 16 + 1);
            const auto south = static_cast<float>(i / 4 % 4 * 16 + 1);
            editor.add(kGrassMaterial,
                       {MeshEditor::at(x, 1, south), MeshEditor::at(x, 1, south + 1), MeshEditor::at(x + 1, 1, south)});
        }
        // 68 + 16 x (8 + 16 x 232 + 8 x 28 + 8)
        CHECK_SAYS(refusal(), "the segment takes 63300 bytes, and has room for 36864");
    }
    SECTION("two files that change one segment") {
        editor.raise(MeshEditor::at(4, 0, 4), 1);
        MemoryProject project = with_segment(editor);
        editor.raise(MeshEditor::at(8, 0, 8), 1);
        project.set("terrain/x.glb", editor.file());
        CHECK_SAYS(refusal_of(project), "terrain/segment-000.glb changes segment 0 too");
    }
    SECTION("a file that is cut short") {
        MemoryProject project = level_project();
        Bytes bytes = project.bytes(kFirstSegment);
        bytes.resize(bytes.size() - 100);
        project.set(kFirstSegment, bytes);
        CHECK(refusal_of(project) == "terrain/segment-000.glb: the glTF file is cut short");
    }
}

TEST_CASE("a .gltf file may name no file but a .bin beside it") {
    MemoryProject project = level_project();
    project.set("secret.bin", Bytes(4));
    for (const char* uri : {"../secret.bin", "/etc/hostname"}) {
        project.set_text(
            "terrain/a.gltf",
            fmt::format(R"({{"asset":{{"version":"2.0"}},"buffers":[{{"byteLength":4,"uri":"{}"}}]}})", uri));
        CHECK_SAYS(refusal_of(project), "terrain/a.gltf: is not a valid glTF file");
    }
    project.set_text("terrain/a.gltf", std::string(100'000, '['));
    CHECK_SAYS(refusal_of(project), "nested more than 100 deep");
}

TEST_CASE("a rigid model takes another's mesh and picture") {
    MemoryProject project = demo_project();
    project.set("models/model-74.glb", project.bytes("models/model-83.glb"));
    project.set("models/model-74.png", project.bytes("models/model-83.png"));
    const BuildResult result = project.build();
    CHECK(findings_of(result).empty());
    const game::Game game = game_of(result);
    const world::RigidModel& copy = *game.data().rigid_model(74);
    const world::RigidModel& model = *game.data().rigid_model(83);
    CHECK(copy.vertices.size() == model.vertices.size());
    CHECK(copy.triangles.size() + 2 * copy.quads.size() == model.triangles.size() + 2 * model.quads.size());

    FileSet world = demo_world();
    file_in(world, "wmsetus.obj") = result.world()[GameFile::kWmset];
    const MemoryProject again = MemoryProject::of(world, {});
    CHECK(same_bytes(again.bytes("models/model-74.png"), again.bytes("models/model-83.png")));
    CHECK(same_bytes(again.bytes("models/model-88.glb"), demo_project().bytes("models/model-88.glb")));
}

TEST_CASE("a model follows its picture when that moves or grows") {
    MemoryProject project = level_project();
    project.replace("tables/vram-models.csv", "0,896,0,896,230", "0,962,260,16,250");
    project.set("models/model-64.png", golden::encode_png(golden::Picture::filled(16, 4, {0, 0, 255})));
    const BuildResult result = project.build();
    const game::Game game = game_of(result);
    const world::RigidModel& model = *game.data().rigid_model(64);
    CHECK(model.page == (15 | 1 << 4));
    REQUIRE(model.triangles.size() + 2 * model.quads.size() == 3);
    CHECK(model.triangles[0].palette == (1 | 250 << 6));
    // The center of the first texel is the corner of the second at twice the size, and the picture starts at (8, 4).
    CHECK((model.triangles[0].uv[0].u == 9 && model.triangles[0].uv[0].v == 5));
    CHECK(assets::decode_tim(game.storage(), game.data().model_pictures[0]).color(15, 3) == golden::Rgba{0, 0, 255});
}

TEST_CASE("a character takes a new mesh, and keeps its skeleton and animations") {
    MemoryProject project = demo_project();
    MeshEditor editor(project, "models/model-74.glb", GltfMesh::Kind::kRigid);
    project.set("models/model-01.glb", editor.file());
    const BuildResult result = project.build();
    CHECK(changed_names(result) == "chara.one");
    const game::Game before(as_game_files(demo_world()));
    const game::Game after = game_of(result);
    CHECK(after.findings().all().empty());
    REQUIRE(after.data().characters.size() == before.data().characters.size());
    const world::Character& airship = after.data().characters[1];
    CHECK(airship.vertices.size() == before.data().rigid_model(74)->vertices.size());
    CHECK(airship.bones.size() == before.data().characters[1].bones.size());
    CHECK(airship.clips.size() == before.data().characters[1].clips.size());
    CHECK(std::ranges::equal(std::as_bytes(after.data().characters[2].faces),
                             std::as_bytes(before.data().characters[2].faces)));

    for (int i = 0; i < 400; ++i) {
        editor.add("more", {assets::Vec3{0, 0, 0}, {0, 1, 0}, {static_cast<float>(i) / 128, 9, 9}});
    }
    project.set("models/model-74.glb", editor.file());
    CHECK_SAYS(refusal_of(project), "vertices in a model do not fit: the limit is 256");
}

}  // namespace psx::kit
