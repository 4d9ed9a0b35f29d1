// wmset section 21, which the game leaves empty. A world may name its sun, its moon and its particles there:
// a SceneryHeader, the billboards, the particle kinds, and the four zero bytes that end every section.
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
    /// These replace the first of the engine's own kinds.
    std::uint8_t particle_kind_count = 0;
};
static_assert(sizeof(SceneryHeader) == 8);

inline constexpr std::size_t kMaxBillboards = 8;

/// A sun or a moon. It stands over one place, and rises as the player comes nearer.
struct Billboard {
    std::int32_t x = 0, y = 0;  ///< in map coordinates
    PaddedColor color = {180, 180, 180};
    /// Of section 37. All of it is added to the sky.
    std::uint32_t picture = 0;
};
static_assert(sizeof(Billboard) == 16);

enum class ParticleShape : std::uint8_t { kFlat, kScreenSquare, kWorldSquare, kFlatLong, kUpright };

/// The GPU's four ways of mixing a semi-transparent pixel with what is behind it.
enum class ParticleBlend : std::uint8_t { kAverage, kAdd, kSubtract, kAddQuarter };

/// In the game's own layout.
struct ParticleKind {
    /// As `palette_x`: the picture is in the engine's own sheet, and `x` and `y` count from its corner.
    static constexpr std::int16_t kBuiltIn = -1;

    std::int16_t x = 0, y = 0;  ///< of the first picture in VRAM; the others follow to its right
    std::int16_t palette_x = kBuiltIn, palette_y = 0;
    std::uint8_t width = 0, height = 0;  ///< in texels
    /// 0 for an opaque tile; else a semi-transparent quad with a 4-bit texture.
    std::uint8_t textured = 1;
    std::uint8_t unused_a = 0;
    std::array<std::uint8_t, 3> color{};
    std::uint8_t picture_count = 1;
    /// Per frame; 4096 is 1.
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

/// A section without the tag gives nothing. So, with a warning, does one that is cut short or of another version.
Scenery read_scenery(Bytes section, const PartReporter& report);

}  // namespace psx::world
