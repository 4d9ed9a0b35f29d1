// A glTF scene as files in a folder: NAME.gltf, NAME.bin, and PNG files in textures/.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "platform/files/file_io.hpp"
#include "tools/assets/gltf.hpp"
#include "tools/assets/terrain_textures.hpp"

namespace psx::exports {

class GltfFolder {
public:
    GltfFolder(const std::filesystem::path& folder, const std::string& name);

    assets::GltfWriter& scene() { return scene_; }
    /// Adds a material to the scene, and returns its name. Writes the texture when its name is first seen.
    std::string material(const assets::Texture& texture, bool semi_transparent);

    void commit();

private:
    std::filesystem::path folder_;
    std::string name_;
    files::AtomicFile binary_;
    assets::GltfWriter scene_;
    std::set<std::string> written_textures_;
};

}  // namespace psx::exports
