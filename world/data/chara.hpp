// chara.one: the skeletal, animated models. Layouts: [wiki].
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <psxworld/gte/types.hpp>
#include "world/data/fixed_list.hpp"
#include "world/data/tim.hpp"
#include "world/data/wmx.hpp"

namespace psx::world {

inline constexpr std::size_t kMaxCharacters = 16;
inline constexpr std::size_t kMaxCharacterTextures = 8;
inline constexpr std::size_t kMaxBones = 64;
inline constexpr std::size_t kMaxCharacterVertices = 1024;
inline constexpr std::size_t kMaxCharacterFaces = 4096;
inline constexpr std::size_t kMaxClips = 16;

/// The offsets count from the start of this header.
struct CharacterHeader {
    std::uint32_t bone_count = 0, vertex_count = 0, texture_animation_bytes = 0, face_count = 0, group_count = 0,
                  skin_count = 0, zero = 0;
    std::uint16_t triangle_count = 0, quad_count = 0;
    std::uint32_t bones = 0, vertices = 0, texture_animation = 0, faces = 0, groups = 0, skins = 0, clips = 0;
    std::array<std::uint8_t, 4> look_at_bones{};
};
static_assert(sizeof(CharacterHeader) == 64);

struct Bone {
    std::uint16_t parent = 0;  ///< counted from 1; 0 for a root
    std::array<std::uint16_t, 3> unused{};
    std::int16_t length = 0;  ///< the bone's children start this far along its z axis
    std::array<std::uint16_t, 27> scratch{};
};
static_assert(sizeof(Bone) == 64);

/// A run of vertices that move with one bone.
struct Skin {
    std::uint16_t first_vertex = 0, vertex_count = 0;
    std::uint16_t bone = 0;  ///< counted from 1
    std::uint16_t unknown = 0;
};

struct CharacterFace {
    static constexpr std::uint32_t kTriangle = 0x25010607, kQuad = 0x2D010709;
    static constexpr std::uint16_t kSemiTransparent = 0x04;

    std::uint32_t kind = kTriangle;
    std::uint32_t unknown_a = 0;
    std::uint16_t flags = 0, unknown_b = 0;
    std::array<std::uint16_t, 4> vertices{};  ///< in the GPU's order
    std::array<std::uint16_t, 4> unknown_c{};
    std::array<std::array<std::uint8_t, 4>, 4> colors{};  ///< red, green, blue, padding
    std::array<TexCoord, 4> uv{};
    std::uint16_t unknown_d = 0;
    std::uint16_t texture = 0;
    std::array<std::uint32_t, 2> unknown_e{};

    constexpr std::size_t corners() const { return kind == kQuad ? 4 : 3; }
};
static_assert(sizeof(CharacterFace) == 64);

struct ClipTriple {
    std::int16_t x = 0, y = 0, z = 0;
};

/// An animation, with at least one key frame. A key frame holds the root's offset and then three angles for each bone.
/// A clip may have more or fewer bones than its model.
struct Clip {
    std::uint16_t key_count = 0;
    std::uint16_t bone_count = 0;
    std::span<const ClipTriple> triples;

    /// An `index` past the last key frame starts again from the first.
    std::span<const ClipTriple> key(std::size_t index) const {
        return triples.subspan(index % key_count * (bone_count + 1U), bone_count + 1U);
    }
};

/// Parents come before their children, and every index of a bone, vertex or texture is in range.
struct Character {
    FixedList<Tim, kMaxCharacterTextures> textures;
    std::span<const Bone> bones;
    std::span<const gte::ShortVector> vertices;
    std::span<const Skin> skins;
    std::span<const CharacterFace> faces;
    FixedList<Clip, kMaxClips> clips;
};

using Characters = FixedList<Character, kMaxCharacters>;

/// `file` is all of chara.one, aligned to 4. Returns false after reporting an error.
bool read_characters(Bytes file, Characters& characters, Reporter& reporter);

}  // namespace psx::world
