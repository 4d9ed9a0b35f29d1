// chara.one
#pragma once

#include "tools/writers/tim.hpp"
#include "world/data/chara.hpp"

namespace psx::writers {

/// The root's offset, then the angles of each bone.
using ClipKey = std::vector<world::ClipTriple>;
using ClipKeys = std::vector<ClipKey>;

struct CharacterModel {
    std::vector<TimPicture> textures;
    std::vector<world::Bone> bones;
    std::vector<gte::ShortVector> vertices;
    std::vector<world::Skin> skins;
    std::vector<world::CharacterFace> faces;
    std::vector<ClipKeys> clips;
    std::array<std::uint8_t, 4> look_at_bones{};
};

/// A model as it lies in the file.
struct StoredCharacter {
    std::vector<Bytes> textures;
    Bytes model;
};

/// The model without its textures.
Bytes write_character(const CharacterModel& model);
/// The whole file, with its directory.
Bytes join_characters(std::span<const StoredCharacter> characters);

/// A model's triangles are written before its quads. Throws std::invalid_argument for a clip with no keys, or with a
/// key that is not for the model's bones.
Bytes write_characters(std::span<const CharacterModel> models);

}  // namespace psx::writers
