// wmset: 48 sections that hold everything but the terrain, its textures, the rails and the characters. The
// layouts are from the [wiki] unless a tag says otherwise.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <psxworld/gte/types.hpp>
#include "world/data/bytes.hpp"
#include "world/data/diagnostic.hpp"

namespace psx::world {

inline constexpr std::size_t kWmsetSections = 48;

/// Numbered from 0. The FF8 Modding Wiki numbers them from 1.
enum class Section : std::uint8_t {
    kEncounterSets = 0,
    kRegions = 1,
    kEncounterRates = 2,
    kEncounterScenes = 3,
    kLateEncounterRates = 4,
    kLateEncounterScenes = 5,
    kRoadTextures = 6,
    kEntranceScripts = 7,
    kLandingPoints = 8,
    kSpawnScripts = 9,
    kSpawnPlaces = 10,
    kStationScripts = 11,
    kStationExits = 12,
    kTexts = 13,
    kFieldChoices = 14,
    kRigidModels = 15,
    kPixelAnimations = 16,
    kRideCameras = 17,
    kLocations = 18,
    kScenery = 21,
    kSeaBlock = 28,
    kDestinations = 30,
    kPlaceNames = 31,
    kZones = 32,
    kTemplates = 33,
    kDrawPoints = 34,
    kObjectMoves = 35,
    kEventScripts = 36,
    kWorldPictures = 37,
    kRoadPictures = 38,
    kVariantPictures = 39,
    kPaletteAnimations = 40,
    kModelPictures = 41,
};

struct SectionRange {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
};
using WmsetLayout = std::array<SectionRange, kWmsetSections>;

/// `header` is the start of a wmset file of `file_size` bytes.
bool read_wmset_layout(Bytes header, std::uint32_t file_size, WmsetLayout& layout, Reporter& reporter);

/// A section that is a plain array. The four zero bytes that end every section are not part of it.
template <class Record>
std::span<const Record> section_records(Bytes section) {
    return records<Record>(section.first(section.size() < 4 ? 0 : section.size() - 4));
}

/// Section 6: the GPU's texture page and CLUT words of a road texture.
struct RoadTexture {
    std::uint16_t page = 0, palette = 0;
};

/// Sections 8 and 12, in map coordinates. The headings have 256 to the turn, and mean nothing in section 12.
struct LandingPoint {
    std::int32_t x = 0, y = 0;
    std::int16_t altitude = 0;
    std::uint8_t camera_yaw = 0, heading = 0;
};
static_assert(sizeof(LandingPoint) == 12);

/// Section 10: where a spawn script can put an object. [decomp: func_800ADE24]
struct SpawnPlace {
    gte::Vector at;  ///< x east, y down, z north
    std::uint16_t yaw = 0;
    std::int16_t roll = 0;
};
static_assert(sizeof(SpawnPlace) == 16);

/// Section 17: a key frame of the camera that films a ride. [decomp: func_800B674C]
struct CameraKey {
    static constexpr std::int16_t kLast = -1, kAtStation = -2;
    /// Anchor kOnCar + n follows car n from the front; kLevelOnCar + n does so with an absolute altitude.
    static constexpr std::uint8_t kOnCar = 7, kLevelOnCar = 12;

    std::int16_t frame = kLast;
    std::uint8_t eye_anchor = kOnCar, target_anchor = kOnCar;
    std::uint8_t blend = 0;
    std::array<std::uint8_t, 3> unknown{};
    gte::Vector eye, target;  ///< only the low 16 bits count
};
static_assert(sizeof(CameraKey) == 32);

/// Section 30: a place on the full map. [decomp: collectActiveKeyEntries]
struct Destination {
    std::uint8_t pixel_x = 0, pixel_y = 0;  ///< on the 256 x 192 map
    std::uint8_t entrance = 0;              ///< also indexes the place names
    std::uint8_t unknown = 0;
    std::int32_t x = 0, z = 0;  ///< where the autopilot flies; z is north
};
static_assert(sizeof(Destination) == 12);

struct PaddedColor {
    std::uint8_t r = 0, g = 0, b = 0, padding = 0;
};

/// Section 32: a circle of the map with its own light and sky. [decomp: func_800A8C1C]
struct Zone {
    std::int32_t x = 0, y = 0, radius = 0;
    PaddedColor ambient, tint, sky_top, sky_middle, horizon;
    gte::Matrix light_colors;
};
static_assert(sizeof(Zone) == 52);

}  // namespace psx::world
