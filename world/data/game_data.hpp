// All that the engine keeps in memory of a game's files, checked once and read-only after that.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "world/data/chara.hpp"
#include "world/data/fixed_list.hpp"
#include "world/data/rail.hpp"
#include "world/data/rigid_model.hpp"
#include "world/data/scenery.hpp"
#include "world/data/texture_animation.hpp"
#include "world/data/tim.hpp"
#include "world/data/tuning.hpp"
#include "world/data/wmset.hpp"
#include "world/data/wmx.hpp"

namespace psx::world {

/// Models below this number are skeletal, and model `m` from here on is rigid model `m - 64`. [wiki]
inline constexpr int kFirstRigidModel = 64;
inline constexpr std::size_t kMaxRigidModels = 64;
inline constexpr std::size_t kMaxPictures = 64;
/// The largest size of wmset, of rail.obj and of chara.one.
inline constexpr std::uint32_t kMaxResidentFileBytes = 16U << 20;

/// The TIM pictures of one section of wmset, in the file's order.
using Pictures = FixedList<Tim, kMaxPictures>;

struct GameData {
    WmsetLayout layout{};
    /// The sections that are kept in memory. Pictures, sound and sections of unknown use are empty here.
    std::array<Bytes, kWmsetSections> sections{};

    std::span<const RoadTexture> road_textures;
    std::span<const LandingPoint> landing_points;
    std::span<const SpawnPlace> spawn_places;
    std::span<const LandingPoint> station_exits;
    std::span<const Destination> destinations;
    OffsetList texts, place_names, templates;
    FixedList<Zone, 32> zones;
    Scenery scenery;
    FixedList<TextureAnimation, 16> pixel_animations;
    FixedList<TextureAnimation, 4> palette_animations;
    std::array<RigidModel, kMaxRigidModels> rigid_models{};
    std::size_t rigid_model_count = 0;
    Pictures world_pictures, road_pictures, variant_pictures, model_pictures;
    /// The block of open sea that fills any segment that the terrain file lacks. [decomp: renderWorldMapFrame]
    Block sea_block;

    std::span<const Rail> rails;
    Characters characters;
    std::uint32_t segment_count = 0;
    std::uint32_t texl_slot_count = 0;

    Tuning tuning;

    Bytes section(Section which) const { return sections[static_cast<std::size_t>(which)]; }

    /// Null if the files lack that model.
    const RigidModel* rigid_model(int model) const {
        const auto index = static_cast<std::size_t>(model - kFirstRigidModel);
        return index < rigid_model_count && !rigid_models[index].empty() ? &rigid_models[index] : nullptr;
    }
    const Character* character(int model) const {
        const auto index = static_cast<std::size_t>(model);
        return index < characters.size() ? &characters[index] : nullptr;
    }
};

/// Enough memory for load_game_data() whatever the files hold. A console may try with what it has.
std::size_t game_data_bytes(const Storage& storage);

/// Fills a new `data`, whose views point into `memory` (aligned to 4). Returns false after reporting an error. The
/// terrain's segments are checked as they are read; check_terrain() does them all at once.
bool load_game_data(GameData& data, Storage& storage, std::span<std::uint8_t> memory, Reporter& reporter);

/// Reads and checks every segment of the terrain. `scratch` is kSegmentBytes long and aligned to 4.
bool check_terrain(const GameData& data, Storage& storage, std::span<std::uint8_t> scratch, Reporter& reporter);

}  // namespace psx::world
