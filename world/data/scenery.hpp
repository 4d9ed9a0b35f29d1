// The extension section: wmset section 21, which the game leaves empty. A world that has the section gets our additions
// to the game's picture (docs/rendering.md lists them), and may name its sun, its moon and its particles there.
//
// The section is a SceneryHeader, the billboards, the particle kinds, and the four zero bytes that end every section.
// [ours]
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <psxworld/gte/types.hpp>
#include "world/data/wmset.hpp"

namespace psx::world {

struct SceneryHeader {
    static constexpr std::array<std::uint8_t, 4> kTag = {'P', 'S', 'X', 'W'};
    static constexpr std::uint16_t kVersion = 1;

    std::array<std::uint8_t, 4> tag = kTag;
    std::uint16_t version = kVersion;
    std::uint8_t billboard_count = 0;
    /// The section's particle kinds replace the engine's own, starting with kind 0.
    std::uint8_t particle_kind_count = 0;
};
static_assert(sizeof(SceneryHeader) == 8);

inline constexpr std::size_t kMaxBillboards = 8;

/// A sun or a moon. It stands over one place, and rises as the player comes nearer.
struct Billboard {
    std::int32_t x = 0, y = 0;  ///< in map coordinates
    PaddedColor color = {180, 180, 180};
    /// The number of a picture of section 37. The whole picture is blended additively over the sky.
    std::uint32_t picture = 0;
};
static_assert(sizeof(Billboard) == 16);

enum class ParticleShape : std::uint8_t { kFlat, kScreenSquare, kWorldSquare, kFlatLong, kUpright };

/// The GPU's four ways of mixing a semi-transparent pixel with what is behind it.
enum class ParticleBlend : std::uint8_t { kAverage, kAdd, kSubtract, kAddQuarter };

/// A kind of particle, in the game's own layout. [decomp: func_800A9300]
struct ParticleKind {
    /// A `palette_x` of this value means that the picture is on the engine's own sprite sheet. `x` and `y` then count
    /// from the sheet's corner.
    static constexpr std::int16_t kBuiltIn = -1;

    std::int16_t x = 0, y = 0;  ///< of the first picture in VRAM; the others follow to its right
    std::int16_t palette_x = kBuiltIn, palette_y = 0;
    std::uint8_t width = 0, height = 0;  ///< in texels
    /// 0 for an opaque tile; else a semi-transparent quad with a 4-bit texture.
    std::uint8_t textured = 1;
    std::uint8_t unused_a = 0;
    std::array<std::uint8_t, 3> color{};
    std::uint8_t picture_count = 1;
    /// What the size is multiplied by in each frame; 4096 is 1.
    std::uint16_t growth = 4096;
    std::uint8_t lifetime = 0;
    std::uint8_t frames_per_picture = 1;
    ParticleShape shape = ParticleShape::kWorldSquare;
    std::uint8_t blend = 0;
    std::int16_t size = 0;
    gte::ShortVector launch, acceleration;

    constexpr bool lies_flat() const { return shape == ParticleShape::kFlat || shape == ParticleShape::kFlatLong; }
};
static_assert(sizeof(ParticleKind) == 40);

struct Scenery {
    /// The world has an extension section, which switches on our additions to the picture.
    bool extended = false;
    std::span<const Billboard> billboards;
    std::span<const ParticleKind> particle_kinds;
};

/// A section without the tag is no extension section. Neither is a section that is cut short or of another version,
/// which also gets a warning.
Scenery read_scenery(Bytes section, const PartReporter& report);

}  // namespace psx::world
