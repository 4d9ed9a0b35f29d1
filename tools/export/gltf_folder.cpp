#include "tools/export/gltf_folder.hpp"

#include <psxworld/golden/pictures/png.hpp>

namespace psx::exports {

GltfFolder::GltfFolder(const std::filesystem::path& folder, const std::string& name)
    : folder_(folder),
      name_(name),
      binary_(folder / (name + ".bin")),
      scene_([this](std::span<const std::uint8_t> bytes) { binary_.write(bytes); },
             assets::GltfWriter::Vertices::kShared) {}

std::string GltfFolder::material(const assets::Texture& texture, bool semi_transparent) {
    const std::string uri = "textures/" + texture.name + ".png";
    if (written_textures_.insert(texture.name).second) {
        golden::write_png(folder_ / uri, texture.picture);
    }
    std::string name = texture.name + (semi_transparent ? "-blended" : "");
    scene_.add_material(name, uri, semi_transparent);
    return name;
}

void GltfFolder::commit() {
    if (scene_.has_binary()) {
        binary_.commit();
    }
    files::write_file(folder_ / (name_ + ".gltf"), scene_.finish(name_ + ".bin") + "\n");
}

}  // namespace psx::exports
