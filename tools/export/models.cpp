// Rigid models and characters as glTF.
#include <fmt/format.h>

#include "tools/assets/meshes.hpp"
#include "tools/export/export.hpp"
#include "tools/export/gltf_folder.hpp"

namespace psx::exports {
namespace {

void add_rigid_model(GltfFolder& file, const std::string& name, const world::RigidModel& model,
                     const assets::Halfwords& vram) {
    // Each palette needs a picture of its own, and a damaged model may name thousands.
    constexpr std::size_t kMaxPalettes = 64;
    std::map<std::uint16_t, assets::Texture> textures;
    const auto material_of = [&](std::uint16_t palette, bool blended) {
        const bool fits = textures.size() < kMaxPalettes || textures.contains(palette);
        assets::Texture& texture = fits ? textures[palette] : textures.begin()->second;
        if (texture.name.empty()) {
            texture = {fmt::format("{}-{:04x}", name, palette), assets::decode_page(vram, model.page, palette)};
        }
        return assets::Material{file.material(texture, blended)};
    };
    file.scene().add_object(name, assets::rigid_mesh(model, material_of));
}

void add_character(GltfFolder& file, const std::string& name, const world::Character& character,
                   world::Storage& storage) {
    std::vector<assets::Texture> textures;
    for (const world::Tim& tim : character.textures) {
        textures.push_back({fmt::format("{}-{}", name, textures.size()), assets::decode_tim(storage, tim)});
    }
    const auto material_of = [&](std::uint16_t number, bool blended) {
        const assets::Texture& texture = textures[number];
        return assets::Material{file.material(texture, blended), {texture.picture.width, texture.picture.height}};
    };
    const assets::RestPose pose = assets::rest_pose(character);
    file.scene().add_skeleton(pose.joints);
    file.scene().add_object(name, assets::character_mesh(character, pose, material_of));
    for (std::size_t i = 0; i < character.clips.size(); ++i) {
        file.scene().add_animation(fmt::format("animation-{}", i),
                                   assets::to_animation(character.clips[i], character.bones.size()));
    }
}

}  // namespace

void export_models(const game::Game& game, const std::filesystem::path& folder, const Progress& progress) {
    const world::GameData& data = game.data();
    const assets::Halfwords resident = assets::resident_vram(data, game.storage());
    const int count = world::kFirstRigidModel + static_cast<int>(data.rigid_model_count);
    for (int number = 0; number < count; ++number) {
        const std::string name = fmt::format("model-{:02}", number);
        if (const world::Character* character = data.character(number)) {
            GltfFolder file(folder, name);
            add_character(file, name, *character, game.storage());
            file.commit();
        } else if (const world::RigidModel* model = data.rigid_model(number)) {
            // The models' pictures share one part of VRAM.
            assets::Halfwords vram = resident;
            if (const std::size_t index = number - world::kFirstRigidModel; index < data.model_pictures.size()) {
                vram.upload(game.storage(), data.model_pictures[index]);
            }
            GltfFolder file(folder, name);
            add_rigid_model(file, name, *model, vram);
            file.commit();
        }
        progress(number + 1, count);
    }
}

}  // namespace psx::exports
