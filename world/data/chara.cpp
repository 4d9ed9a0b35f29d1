#include "world/data/chara.hpp"

#include <algorithm>

namespace psx::world {
namespace {

bool is_tim_at(Bytes file, std::size_t offset) { return read_u32(file, offset) == kTimTag; }

/// What is wrong with the character's indices, or null.
const char* check_indices(const Character& character) {
    for (std::size_t i = 0; i < character.bones.size(); ++i) {
        if (character.bones[i].parent > i) {
            return "a bone comes before its parent";
        }
    }
    for (const Skin& skin : character.skins) {
        if (skin.bone == 0 || skin.bone > character.bones.size() ||
            std::size_t{skin.first_vertex} + skin.vertex_count > character.vertices.size()) {
            return "a skin names a bone or vertices that the model does not have";
        }
    }
    for (const CharacterFace& face : character.faces) {
        const auto* const corners = face.vertices.data();
        if (*std::max_element(corners, corners + face.corners()) >= character.vertices.size() ||
            face.texture >= character.textures.size()) {
            return "a face names a vertex or texture that the model does not have";
        }
    }
    return nullptr;
}

const char* read_clips(RecordReader& reader, Character& character) {
    const std::span<const std::uint16_t> count = reader.take<std::uint16_t>(1);
    for (std::size_t i = 0; reader.complete() && i < count[0]; ++i) {
        const std::span<const std::uint16_t> sizes = reader.take<std::uint16_t>(2);
        if (sizes.empty()) {
            break;
        }
        if (sizes[0] == 0 || sizes[1] > kMaxBones) {
            return "an animation has no frames, or more than 64 bones";
        }
        // The engine never plays a clip beyond the first kMaxClips, so those are dropped.
        character.clips.push_back({sizes[0], sizes[1], reader.take<ClipTriple>(sizes[0] * (sizes[1] + 1U))});
    }
    return reader.complete() ? nullptr : "the model runs past the end of the file";
}

/// Reads the model at `offset` into a character that has its textures, and moves `offset` past it.
const char* read_model(Bytes file, std::size_t& offset, Character& character) {
    RecordReader reader(tail(file, offset));
    const std::span<const CharacterHeader> headers = reader.take<CharacterHeader>(1);
    if (headers.empty()) {
        return "the model's header is outside the file or not aligned";
    }
    const CharacterHeader& header = headers[0];
    if (header.bone_count > kMaxBones || header.vertex_count > kMaxCharacterVertices ||
        header.skin_count > kMaxCharacterVertices || header.face_count > kMaxCharacterFaces) {
        return "a model has more than 64 bones, 1024 vertices or skins, or 4096 faces";
    }
    reader.seek(header.bones);
    character.bones = reader.take<Bone>(header.bone_count);
    reader.seek(header.vertices);
    character.vertices = reader.take<gte::ShortVector>(header.vertex_count);
    reader.seek(header.faces);
    character.faces = reader.take<CharacterFace>(header.face_count);
    reader.seek(header.skins);
    character.skins = reader.take<Skin>(header.skin_count);
    reader.seek(header.clips);
    const char* fault = read_clips(reader, character);
    fault = fault != nullptr ? fault : check_indices(character);
    offset += fault == nullptr ? reader.offset() : 0;
    return fault;
}

bool add_texture(Bytes file, std::size_t offset, Character& character) {
    const std::optional<Tim> tim = read_tim(tail(file, offset), GameFile::kChara, static_cast<std::uint32_t>(offset));
    return is_tim_at(file, offset) && tim && character.textures.push_back(*tim);
}

/// Finds the models through the directory, which is read backwards from the end of the file. [wiki]
bool read_by_directory(Bytes file, Characters& characters) {
    std::size_t at = file.size();
    const auto next_word = [&] { return read_u32(file, at -= 4); };
    const std::uint32_t count = next_word();
    constexpr std::uint32_t kOffsetBits = 0x0FFFFFFF;
    const std::uint32_t first = read_u32(file, at - 4) & kOffsetBits;
    // The file may lack its leading size word, and the directory's offsets may or may not count that word.
    const std::uint32_t shift = is_tim_at(file, first) ? 0U : is_tim_at(file, first + 4) ? 4U : 0U - 4U;
    if (count == 0 || count > kMaxCharacters) {
        return false;
    }
    while (characters.size() < count) {
        characters.push_back({});
        for (std::uint32_t word = next_word(); word >> 31 == 0; word = next_word()) {
            if (!add_texture(file, (word & kOffsetBits) + shift, characters.back())) {
                return false;
            }
        }
        std::size_t offset = next_word() + shift;
        if (read_model(file, offset, characters.back()) != nullptr) {
            return false;
        }
    }
    return true;
}

/// For a file whose directory is unusable: each model directly follows its textures, and up to 16 bytes of padding
/// follow the model. [inferred]
bool read_by_walking(Bytes file, Characters& characters, Reporter& reporter) {
    std::size_t offset = is_tim_at(file, 0) ? 0 : 4;
    if (!is_tim_at(file, offset)) {
        return PartReporter{reporter, GameFile::kChara}.fail(offset,
                                                             "there is neither a directory nor a first texture");
    }
    while (is_tim_at(file, offset) && characters.push_back({})) {
        const PartReporter report = {reporter, GameFile::kChara, static_cast<std::int32_t>(characters.size() - 1)};
        const std::size_t start = offset;
        Character& character = characters.back();
        // A model with 16 bones also starts with 0x10, but a TIM's second word has only four bits.
        while (is_tim_at(file, offset) && read_u32(file, offset + 4) < 16) {
            if (!add_texture(file, offset, character)) {
                return report.fail(offset - start, "a texture is cut short, or there are more than 8");
            }
            offset = character.textures.back().image.offset + character.textures.back().image.bytes();
        }
        if (const char* fault = read_model(file, offset, character)) {
            return report.fail(offset - start, fault);
        }
        for (int padding = 0; padding < 16 && !is_tim_at(file, offset); ++padding) {
            ++offset;
        }
    }
    return true;
}

}  // namespace

bool read_characters(Bytes file, Characters& characters, Reporter& reporter) {
    const PartReporter report = {reporter, GameFile::kChara};
    characters.clear();
    if (read_by_directory(file, characters)) {
        return true;
    }
    characters.clear();
    if (!is_tim_at(file, 0) && read_u32(file, 0) > file.size()) {
        return report.fail(0, "the file is shorter than its first word says");
    }
    if (!read_by_walking(file, characters, reporter)) {
        characters.clear();
        return false;
    }
    report.warn(file.size(), "the directory at the end is unusable; the models were found by reading forward");
    return true;
}

}  // namespace psx::world
