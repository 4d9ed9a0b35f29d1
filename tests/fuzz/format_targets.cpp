// The world's own files, and what inspect and export do with them.
#include <psxworld/platform/files/input_error.hpp>
#include "tests/fuzz/targets.hpp"
#include "tests/kit/worlds.hpp"
#include "tools/assets/terrain_textures.hpp"
#include "tools/checks/picture_rules.hpp"
#include "tools/checks/script_rules.hpp"
#include "tools/checks/table_rules.hpp"
#include "tools/checks/text_rules.hpp"
#include "tools/export/export.hpp"
#include "tools/writers/tim.hpp"
#include "tools/writers/wmx.hpp"

namespace psx::fuzz {
namespace {

using world::GameFile;

const kit::Bytes& small_file(GameFile file) {
    static const kit::FileSet world = kit::small_world();
    return world[static_cast<std::size_t>(file)].bytes;
}

template <class... Spans>
void touch_all(const Spans&... spans) {
    (touch(std::as_bytes(spans)), ...);
}

/// The small world with one file replaced, no texl.obj, and terrain that is quick to check.
game::Game small_game_with(GameFile file, Input input) {
    static const game::GameFiles base = [] {
        kit::FileSet world = kit::small_world();
        kit::file_in(world, "wmx.obj") = writers::write_segment({});
        kit::file_in(world, "texl.obj").clear();
        game::GameFiles files = kit::as_game_files(world);
        // Sixteen empty blocks end well before this.
        files[GameFile::kWmx] = {"wmx.obj", files[GameFile::kWmx].size(),
                                 [whole = files[GameFile::kWmx]](std::uint64_t, std::span<std::uint8_t> into) {
                                     whole.read(0, into.first(256));
                                 }};
        return files;
    }();
    game::GameFiles files = base;
    files[file] = game::Source::of_bytes("input", {input.begin(), input.end()});
    return game::Game(std::move(files));
}

void run_checks(const game::Game& game) {
    static const assets::Terrain terrain(game);
    checks::Issues issues;
    checks::check_tables(game, terrain, issues);
    checks::check_pictures(game, issues);
    checks::check_scripts(game.data(), terrain, issues);
    checks::check_texts(game.data(), issues);
}

void fuzz_wmset(Input input) {
    const game::Game game = small_game_with(GameFile::kWmset, input);
    const world::GameData& data = game.data();
    touch_all(data.road_textures, data.landing_points, data.spawn_places, data.station_exits, data.destinations,
              data.sea_block.triangles);
    for (const world::RigidModel& model : data.rigid_models) {
        touch_all(model.triangles, model.quads, model.vertices);
    }
    for (const world::TextureAnimation& animation : data.pixel_animations) {
        touch_all(animation.frame(animation.frame_count - 1).pixels);
    }
    run_checks(game);
}

void fuzz_rails(Input input) { run_checks(small_game_with(GameFile::kRail, input)); }

void fuzz_chara(Input input) {
    const kit::Bytes aligned(input.begin(), input.end());
    game::Findings findings({});
    world::Characters characters;
    world::read_characters(aligned, characters, findings);
    findings.raise_error();
    for (const world::Character& character : characters) {
        touch_all(character.bones, character.vertices, character.skins, character.faces);
        for (const world::Clip& clip : character.clips) {
            touch_all(clip.key(clip.key_count - 1));
        }
        for (const world::Tim& tim : character.textures) {
            require(world::holds(input, tim.image.offset, tim.image.bytes()), "a texture lies in the file");
        }
    }
}

void fuzz_wmx(Input input) {
    const kit::Bytes aligned(input.begin(), input.end());
    game::Findings findings({});
    world::Segment segment;
    world::read_segment(aligned, segment, {findings, GameFile::kWmx});
    for (const world::Block& block : segment.blocks) {
        touch_all(block.triangles, block.vertices, block.normals);
        for (const world::Triangle& triangle : block.triangles) {
            require(std::ranges::max(triangle.vertices) < block.vertices.size() &&
                        std::ranges::max(triangle.normals) < block.normals.size(),
                    "indices are in range");
        }
    }
    findings.raise_error();
}

Seeds wmx_seeds() {
    writers::SegmentMesh segment;
    segment.blocks.fill({{{}}, {{}}, {{}}});
    kit::Bytes bytes = writers::write_segment(segment);
    bytes.resize(1024);
    return {bytes};
}

void fuzz_tim(Input input) {
    struct OneFile final : world::Storage {
        std::uint32_t size(GameFile /*file*/) const override { return static_cast<std::uint32_t>(bytes.size()); }
        void request(GameFile /*file*/, std::uint32_t offset, std::span<std::uint8_t> into) override {
            require(world::holds(bytes, offset, into.size()), "a picture lies in its file");
            std::copy_n(&bytes[offset], into.size(), into.begin());
        }
        void wait(const std::uint8_t* /*into*/) override {}
        Input bytes;
    } storage;
    storage.bytes = input;
    const std::optional<world::Tim> tim = world::read_tim(input, GameFile::kWmset, 0);
    if (!tim) {
        throw files::InputError("input", "is no TIM");
    }
    assets::decode_tim(storage, *tim, assets::palette_count(*tim) - 1);
}

Seeds tim_seeds() {
    const writers::VramBlock block = {0, 0, 16, 2, std::vector<std::uint16_t>(32, 0x1234)};
    return {writers::write_tim({world::TimDepth::k4Bit, block, block}),
            writers::write_tim({world::TimDepth::k24Bit, {}, block})};
}

/// A wmset begins with 192 or 196; anything else is taken for a chara.one.
void fuzz_export(Input input) {
    const bool is_wmset = (world::read_u32(input, 0) | 4) == 196;
    const game::Game game = small_game_with(is_wmset ? GameFile::kWmset : GameFile::kChara, input);
    for (const auto job : {exports::export_models, exports::export_textures, exports::export_text}) {
        job(game, scratch_folder(), [](int /*done*/, int /*total*/) {});
    }
    if (is_wmset) {
        assets::TerrainTextures textures(game.data(), game.storage());
        textures.of({.texture = 1, .flags = input[input.size() - 1]}, false);
    }
}

template <GameFile... Files>
Seeds small_files() {
    return {small_file(Files)...};
}

Seeds rail_seeds() {
    return {kit::Bytes(small_file(GameFile::kRail).data(), small_file(GameFile::kRail).data() + sizeof(world::Rail))};
}

}  // namespace

std::vector<Target> format_targets() {
    return {{"wmset", fuzz_wmset, small_files<GameFile::kWmset>},
            {"wmx", fuzz_wmx, wmx_seeds},
            {"tim", fuzz_tim, tim_seeds},
            {"chara", fuzz_chara, small_files<GameFile::kChara>},
            {"rails", fuzz_rails, rail_seeds},
            {"export", fuzz_export, small_files<GameFile::kWmset, GameFile::kChara>}};
}

}  // namespace psx::fuzz
