#include "tools/writers/chara.hpp"

#include <algorithm>

namespace psx::writers {
namespace {

/// Skins and faces that are drawn together.
struct FaceGroup {
    std::uint16_t first_skin = 0, skin_count = 0;
    std::array<std::uint16_t, 6> unknown_a{};
    std::uint16_t first_triangle = 0, triangle_count = 0, first_quad = 0, quad_count = 0;
    std::array<std::uint16_t, 4> unknown_b{};
};
static_assert(sizeof(FaceGroup) == 32);

Bytes write_clips(const CharacterModel& model) {
    Bytes bytes;
    put(bytes, counted<std::uint16_t>(model.clips.size(), "clips in a model"));
    for (const ClipKeys& clip : model.clips) {
        const auto fits = [&](const ClipKey& key) { return key.size() == model.bones.size() + 1; };
        if (clip.empty() || !std::all_of(clip.begin(), clip.end(), fits)) {
            throw std::invalid_argument("a clip has no keys, or a key is not for its model's bones");
        }
        put(bytes, counted<std::uint16_t>(clip.size(), "keys in a clip"));
        put(bytes, static_cast<std::uint16_t>(model.bones.size()));
        for (const ClipKey& key : clip) {
            put_all(bytes, key);
        }
    }
    return bytes;
}

}  // namespace

Bytes write_character(const CharacterModel& model) {
    std::vector<world::CharacterFace> faces = model.faces;
    const auto quads = std::stable_partition(faces.begin(), faces.end(),
                                             [](const world::CharacterFace& face) { return face.corners() == 3; });
    world::CharacterHeader header = {
        .bone_count = counted<std::uint32_t>(model.bones.size(), "bones in a model", world::kMaxBones),
        .vertex_count =
            counted<std::uint32_t>(model.vertices.size(), "vertices in a model", world::kMaxCharacterVertices),
        .face_count = counted<std::uint16_t>(faces.size(), "faces in a model", world::kMaxCharacterFaces),
        .group_count = 1,
        .skin_count = counted<std::uint32_t>(model.skins.size(), "skins in a model", world::kMaxCharacterVertices),
        .triangle_count = static_cast<std::uint16_t>(quads - faces.begin()),
        .quad_count = static_cast<std::uint16_t>(faces.end() - quads),
        .look_at_bones = model.look_at_bones};
    const FaceGroup group = {.skin_count = static_cast<std::uint16_t>(header.skin_count),
                             .triangle_count = header.triangle_count,
                             .quad_count = header.quad_count};
    Bytes bytes(sizeof(header));
    const auto add = [&](const auto& records) {
        const auto offset = static_cast<std::uint32_t>(bytes.size());
        put_all(bytes, records);
        return offset;
    };
    header.bones = add(model.bones);
    header.vertices = add(model.vertices);
    header.texture_animation = header.faces = add(faces);
    header.groups = add(std::array{group});
    header.skins = add(model.skins);
    header.clips = add(write_clips(model));
    std::memcpy(bytes.data(), &header, sizeof(header));
    return bytes;
}

Bytes join_characters(std::span<const StoredCharacter> characters) {
    constexpr std::uint32_t kEndOfTextures = 0xFFFFFFFF;
    std::vector<std::uint32_t> directory = {counted<std::uint32_t>(characters.size(), "models", world::kMaxCharacters)};
    Bytes bytes(4);
    const auto add = [&](const Bytes& part) {
        directory.push_back(static_cast<std::uint32_t>(bytes.size()));
        put_all(bytes, part);
        pad_to_word(bytes);
    };
    for (const StoredCharacter& character : characters) {
        counted<std::uint32_t>(character.textures.size(), "textures in a model", world::kMaxCharacterTextures);
        for (const Bytes& texture : character.textures) {
            add(texture);
        }
        directory.push_back(kEndOfTextures);
        add(character.model);
    }
    std::reverse(directory.begin(), directory.end());
    put_all(bytes, directory);
    const auto size = counted<std::uint32_t>(bytes.size(), "bytes");
    std::memcpy(bytes.data(), &size, sizeof(size));
    return bytes;
}

Bytes write_characters(std::span<const CharacterModel> models) {
    std::vector<StoredCharacter> characters;
    for (const CharacterModel& model : models) {
        StoredCharacter& character = characters.emplace_back(StoredCharacter{.model = write_character(model)});
        for (const TimPicture& texture : model.textures) {
            character.textures.push_back(write_tim(texture));
        }
    }
    return join_characters(characters);
}

}  // namespace psx::writers
