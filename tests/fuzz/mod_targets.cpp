// The files of a mod project, and the archives of mod managers.
#include "platform/game/iroj.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/kit/projects.hpp"
#include "tests/kit/worlds.hpp"
#include "tools/mod/characters.hpp"
#include "tools/mod/pictures.hpp"
#include "tools/mod/rigid_models.hpp"
#include "tools/mod/tables.hpp"
#include "tools/mod/terrain.hpp"
#include "tools/mod/texts.hpp"

namespace psx::fuzz {
namespace {

/// The small world, opened and unpacked once. A whole build would copy its 30 MB of terrain for every input.
struct SmallProject {
    game::Game game{kit::as_game_files(kit::small_world())};
    kit::MemoryProject project = kit::MemoryProject::of(kit::small_world(), {0});
    mod::WorldFiles files{game.files()};

    SmallProject() { files[world::GameFile::kWmx].resize(world::kSegmentBytes); }

    std::vector<std::string> names_ending(std::string_view ending) const {
        std::vector<std::string> names;
        for (const auto& file : project.files) {
            if (file.first.ends_with(ending)) {
                names.push_back(file.first);
            }
        }
        return names;
    }
};

const SmallProject& small_project() {
    static const SmallProject project;
    return project;
}

/// The first byte chooses the file, of those whose names end so, that the rest stands in for.
mod::ProjectFiles project_with(std::string_view ending, Input input) {
    const std::vector<std::string> names = small_project().names_ending(ending);
    const std::string& name = names[world::read_u8(input, 0) % names.size()];
    const Input rest = world::tail(input, 1);
    return mod::ProjectFiles(
        game::Listing{{name, [source = game::Source::of_bytes(name, {rest.begin(), rest.end()})] { return source; }}});
}

Seeds project_seeds(std::string_view ending) {
    Seeds seeds;
    for (const std::string& name : small_project().names_ending(ending)) {
        kit::Bytes seed = small_project().project.bytes(name);
        seed.insert(seed.begin(), static_cast<std::uint8_t>(seeds.size()));
        seeds.push_back(seed);
    }
    return seeds;
}

void fuzz_tables(Input input) {
    mod::ProjectFiles project = project_with(".csv", input);
    mod::Draft draft = {small_project().files};
    draft.files[world::GameFile::kWmx].resize(
        project.has("tables/texture-sets.csv") ? world::kFileSegments * world::kSegmentBytes : 0);
    for (const mod::RecordTable& table : mod::all_tables()) {
        mod::build_table(table, project, draft);
    }
    mod::build_texts({}, project, draft);
}

void fuzz_scenes(Input input) {
    mod::ProjectFiles project = project_with(".glb", input);
    mod::Draft draft = {small_project().files};
    const game::Game& game = small_project().game;
    mod::build_characters(game.data(), project, draft);
    mod::build_rigid_models(game.data(), project, draft);
    draft.files[world::GameFile::kWmx].resize(
        project.has("terrain/segment-000.glb") ? world::kFileSegments * world::kSegmentBytes : 0);
    mod::build_terrain(game, project, draft);
}

void fuzz_paintings(Input input) {
    mod::ProjectFiles project = project_with(".png", input);
    mod::Draft draft = {small_project().files};
    mod::build_pictures(small_project().game.data(), project, draft);
}

void fuzz_manifest(Input input) { mod::parse_manifest(files::text_of(input, "input"), "input"); }

Seeds manifest_seeds() { return {kit::from_text(mod::format_manifest({.always_pack = {"namedic.bin"}}))}; }

void fuzz_iroj(Input input) {
    const game::Listing members = game::list_iroj(game::Source::of_bytes("input", {input.begin(), input.end()}));
    // Any number of entries may name the same packed bytes.
    for (const game::ListedFile& member : std::span(members).first(std::min<std::size_t>(members.size(), 4))) {
        touch(std::as_bytes(std::span<const std::uint8_t>(member.open().peek(0, 4096))));
    }
}

Seeds iroj_seeds() {
    Seeds seeds;
    for (const kit::IrojMethod method : {kit::IrojMethod::kStored, kit::IrojMethod::kLzs, kit::IrojMethod::kLzma}) {
        seeds.push_back(kit::pack_iroj(
            {{"mod.xml", kit::from_text("<ModInfo/>")}, {"direct/world/dat/rail.obj", kit::Bytes(100, 7)}}, method));
    }
    return seeds;
}

}  // namespace

std::vector<Target> mod_targets() {
    return {{"tables", fuzz_tables, [] { return project_seeds(".csv"); }},
            {"gltf", fuzz_scenes, [] { return project_seeds(".glb"); }},
            {"paintings", fuzz_paintings, [] { return project_seeds(".png"); }},
            {"manifest", fuzz_manifest, manifest_seeds},
            {"iroj", fuzz_iroj, iroj_seeds}};
}

}  // namespace psx::fuzz
