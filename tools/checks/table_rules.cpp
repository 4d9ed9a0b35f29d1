#include "tools/checks/table_rules.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "world/data/position.hpp"

namespace psx::checks {
namespace {

using world::Section;

bool is_on_map(std::int32_t x, std::int32_t y) {
    return x >= -world::kMapWidth / 2 && x <= world::kMapWidth / 2 && y >= -world::kMapHeight / 2 &&
           y <= world::kMapHeight / 2;
}

void check_section_sizes(const game::Game& game, Issues& issues) {
    // The PC game reads the file, unchecked, into a buffer of this size.
    constexpr std::uint64_t kMaxWmsetBytes = 1 << 20;
    const world::GameData& data = game.data();
    if (const std::uint64_t size = game.files()[world::GameFile::kWmset].size(); size > kMaxWmsetBytes) {
        issues.push_back({Level::kFault,
                          {},
                          fmt::format("the file has {} bytes, and the PC game has room for {}", size, kMaxWmsetBytes)});
    }
    for (std::size_t i = 0; i < world::kWmsetSections; ++i) {
        if (data.layout[i].size < 4) {
            issues.push_back({Level::kWarning, Subject::section(static_cast<Section>(i)),
                              "the section lacks its four closing bytes"});
        }
    }
    if (const std::size_t size = data.section(Section::kRegions).size(); size > 4 && size < world::kMapSegments) {
        issues.push_back(
            {Level::kWarning, Subject::section(Section::kRegions), "there are regions for fewer than 768 segments"});
    }
    if (data.zones.empty()) {
        issues.push_back({Level::kWarning, Subject::section(Section::kZones),
                          "there is no default zone, so the sky and light have no colors of their own"});
    }
    if (data.model_pictures.size() < data.rigid_model_count) {
        issues.push_back({Level::kWarning, Subject::section(Section::kModelPictures),
                          "there are fewer pictures than section 15 has models"});
    }
}

/// The game's program and its fields index these tables without a check, so no table may be shorter than the game's.
void check_indexed_tables(const world::GameData& data, Issues& issues) {
    constexpr std::size_t kLandings = 64, kModels = 33, kSceneGroupBytes = 16;
    // The game has 84 encounter groups, and its late tables start at group 80.
    constexpr std::size_t kLateGroups = 4;
    const auto require = [&issues](Section section, std::size_t count, std::size_t least, const char* what) {
        if (count < least) {
            issues.push_back({Level::kFault, Subject::section(section),
                              fmt::format("there are {} {}, and the real game may ask for {}", count, what, least)});
        }
    };
    const auto bytes_of = [&data](Section section) {
        return world::section_records<std::uint8_t>(data.section(section));
    };
    require(Section::kLateEncounterRates, bytes_of(Section::kLateEncounterRates).size(), kLateGroups,
            "late encounter rates");
    require(Section::kLateEncounterScenes, bytes_of(Section::kLateEncounterScenes).size() / kSceneGroupBytes,
            kLateGroups, "late encounter groups");
    require(Section::kLandingPoints, data.landing_points.size(), kLandings, "landing points");
    require(Section::kRigidModels, data.rigid_model_count, kModels, "models");
    require(Section::kModelPictures, data.model_pictures.size(), kModels, "model pictures");
    require(Section::kTemplates, data.templates.size(), 1, "message templates");
}

void check_places(const world::GameData& data, Issues& issues) {
    const auto check_each = [&issues](Section section, const auto& records, const char* cause, const auto& is_fine) {
        for (std::size_t i = 0; i < records.size(); ++i) {
            if (!is_fine(records[i])) {
                issues.push_back({Level::kWarning, Subject::section(section, static_cast<int>(i)), cause});
            }
        }
    };
    const auto lands_on_map = [](const world::LandingPoint& point) { return is_on_map(point.x, point.y); };
    check_each(Section::kLandingPoints, data.landing_points, "a landing point is off the map", lands_on_map);
    check_each(Section::kStationExits, data.station_exits, "a station's exit is off the map", lands_on_map);
    check_each(Section::kSpawnPlaces, data.spawn_places, "a spawn place is off the map",
               [](const world::SpawnPlace& place) { return is_on_map(place.at.x, place.at.z); });
    check_each(Section::kDestinations, data.destinations, "a destination has no name in section 31",
               [&data](const world::Destination& place) { return place.entrance < data.place_names.size(); });
}

void check_encounters(const world::GameData& data, Issues& issues) {
    constexpr std::size_t kGroupBytes = 16;
    const world::Bytes entries = data.section(Section::kEncounterSets);
    const std::size_t groups = data.section(Section::kEncounterScenes).size() / kGroupBytes;
    for (std::size_t at = 4; world::read_u32(entries, at) != 0; at += 4) {
        if (const std::size_t group = world::read_u16(entries, at + 2); group >= groups) {
            issues.push_back({Level::kFault, Subject::section(Section::kEncounterSets, static_cast<int>(at / 4 - 1)),
                              fmt::format("there is no encounter group {}", group)});
        }
    }
}

void check_draw_points(const world::GameData& data, const assets::Terrain& terrain, Issues& issues) {
    constexpr std::size_t kSectionBytes = 556, kFirstRecord = 0x2C;
    const world::Bytes section = data.section(Section::kDrawPoints);
    if (section.size() != kSectionBytes) {
        issues.push_back({Level::kFault, Subject::section(Section::kDrawPoints),
                          fmt::format("the draw points take {} bytes, and must take {}: 127 records, used or not",
                                      section.size(), kSectionBytes)});
    }
    for (std::size_t at = kFirstRecord; at + 4 <= std::min(section.size(), kSectionBytes); at += 4) {
        const int id = world::read_u16(section, at);
        const world::Square square = world::Square::at(id % world::kMapColumns, id / world::kMapColumns);
        const auto has_triangle = [&](int segment) {
            return section[at + 2] < terrain[segment].blocks[square.block()].triangles.size();
        };
        const bool exists = square.id() == id &&
                            (has_triangle(square.segment()) || has_triangle(terrain.replacement_of(square.segment())));
        if (world::read_u32(section, at) != 0 && !exists) {
            issues.push_back({Level::kWarning,
                              Subject::section(Section::kDrawPoints, static_cast<int>((at - kFirstRecord) / 4)),
                              "a draw point is on a triangle that the terrain does not have"});
        }
    }
}

void check_stations(const world::GameData& data, Issues& issues) {
    for (std::size_t i = 0; i < data.rails.size(); ++i) {
        const world::Rail& rail = data.rails[i];
        for (std::size_t stop = 0; stop < rail.station_count; ++stop) {
            if (std::max(rail.stops_backward[stop], rail.stops_forward[stop]) >= rail.point_count) {
                issues.push_back({Level::kWarning,
                                  {world::GameFile::kRail, static_cast<int>(i)},
                                  fmt::format("station {} is at a point that the rail does not have", stop)});
            }
        }
    }
}

}  // namespace

void check_tables(const game::Game& game, const assets::Terrain& terrain, Issues& issues) {
    const world::GameData& data = game.data();
    check_section_sizes(game, issues);
    check_indexed_tables(data, issues);
    check_places(data, issues);
    check_encounters(data, issues);
    check_draw_points(data, terrain, issues);
    check_stations(data, issues);
}

}  // namespace psx::checks
