// wmx.obj: the terrain, which is both what is drawn and what is walked on. The layouts and the meanings of
// the bits are from the [wiki] and [klavierworks].
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <psxworld/gte/types.hpp>
#include "world/data/bytes.hpp"
#include "world/data/diagnostic.hpp"

namespace psx::world {

inline constexpr std::uint32_t kSegmentBytes = 0x9000;
inline constexpr std::uint32_t kSegmentHeaderBytes = 0x44;
inline constexpr int kBlocksPerSegment = 16;
/// The first 768 segments are the map; the story's replacements follow.
inline constexpr int kMapSegments = 768;
inline constexpr int kFileSegments = 835;
inline constexpr std::uint8_t kTextureSets = 8;
inline constexpr std::uint8_t kNoTextureSet = 0xFF;

struct TexCoord {
    std::uint8_t u = 0, v = 0;
};

/// The values of Triangle::ground that the engine knows by name. The game's files hold others too.
namespace ground {
inline constexpr std::uint8_t kLastForest = 5, kGrass = 6, kEarth = 7, kDesert = 8, kSnow = 9, kShallows = 10,
                              kCityRoad = 12, kPlateau = 14, kCliffFoot = 15, kRailway = 27, kRoad = 28,
                              kInaccessible = 29, kLake = 31, kCoast = 32, kSea = 33, kOpenSea = 34;

/// The mesh of a forest is its canopy; the floor is this far below.
inline constexpr std::int32_t kCanopyHeight = 320;

constexpr bool is_forest(std::uint8_t type) { return type <= kLastForest; }
constexpr bool is_water(std::uint8_t type) { return type >= 30 && type <= kOpenSea; }
constexpr bool is_deep_water(std::uint8_t type) { return type == kSea || type == kOpenSea; }
}  // namespace ground

/// Bits of Triangle::flags.
namespace surface {
inline constexpr std::uint8_t kShadeLevel = 0x03, kTrigger = 0x08, kSemiTransparent = 0x10, kRoad = 0x20, kWater = 0x40,
                              kRagnarokLands = 0x80;
}

/// Bits of Triangle::walk_mask.
namespace walk {
inline constexpr std::uint8_t kFoot = 0x80, kCar = 0x40, kGarden = 0x20, kChocobo = 0x10, kCarParks = 0x04,
                              kGardenParks = 0x02, kChocoboParks = 0x01;
}

struct alignas(4) Triangle {
    std::array<std::uint8_t, 3> vertices{};
    std::array<std::uint8_t, 3> normals{};
    std::array<TexCoord, 3> uv{};
    /// Land: page << 4 | palette. Road: an index into wmset section 6.
    std::uint8_t texture = 0;
    std::uint8_t ground = 0;
    std::uint8_t flags = 0;
    std::uint8_t walk_mask = 0;
};
static_assert(sizeof(Triangle) == 16);

/// A Triangle as four words, which the console reads four times as fast as sixteen bytes.
struct [[gnu::may_alias]] TriangleWords {
    std::uint32_t vertices_normal0, normals_uv0, uv1_uv2, texture_ground_flags;
};
static_assert(sizeof(TriangleWords) == sizeof(Triangle));

inline const TriangleWords& words_of(const Triangle& triangle) {
    return reinterpret_cast<const TriangleWords&>(triangle);
}

/// The mesh of one map square. Every vertex and normal number in it is in range. x runs 0..2048 east, y down, z
/// -2048..0 north.
struct Block {
    std::span<const Triangle> triangles;
    std::span<const gte::ShortVector> vertices;
    std::span<const gte::ShortVector> normals;
    /// The y of the highest vertex, which is the least y.
    std::int16_t top = INT16_MIN;
};

struct Segment {
    /// Set `n` asks for the detail pages in slots `2n` and `2n + 1` of texl.obj. [decomp: func_800A610C]
    std::uint8_t texture_set = kNoTextureSet;
    std::array<Block, kBlocksPerSegment> blocks{};
};

/// Reads the block at `offset`. A damaged block is reported and left empty.
bool read_block(Bytes bytes, std::size_t offset, Block& block, const PartReporter& report);
/// `bytes` is aligned to 4. Damaged blocks are reported and left empty.
bool read_segment(Bytes bytes, Segment& segment, const PartReporter& report);

/// The file segment that stands at map segment `segment` when the story's variant mask is `variants`.
int replace_segment(int segment, std::uint16_t variants);

}  // namespace psx::world
