#include "tools/inspect/survey.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <set>

#include "platform/game/segment_reader.hpp"
#include "tools/script/check.hpp"
#include "world/data/position.hpp"

namespace psx::inspect {
namespace {

using world::GameFile;
using world::PartReporter;
using world::Section;

/// Null if nothing is odd.
const char* oddity_of(const world::Triangle& triangle, const world::GameData& data) {
    if (triangle.ground > world::ground::kOpenSea) {
        return "a triangle's ground type is above 34";
    }
    if ((triangle.flags & world::surface::kRoad) != 0) {
        return triangle.texture < data.road_textures.size() ? nullptr
                                                            : "a road triangle's texture is not in wmset section 6";
    }
    if ((triangle.flags & world::surface::kWater) != 0) {
        return data.world_pictures.size() > 16 ? nullptr
                                               : "there is water, but wmset section 37 has no pictures for it";
    }
    return triangle.texture / 32U < data.world_pictures.size() ? nullptr
                                                               : "a triangle's page is not in wmset section 37";
}

class TableSurvey {
public:
    TableSurvey(const world::GameData& data, world::Reporter& reporter) : data_(data), reporter_(reporter) {}

    void check_sections() const {
        for (std::size_t i = 0; i < world::kWmsetSections; ++i) {
            if (data_.layout[i].size < 4) {
                on(static_cast<Section>(i)).warn(0, "the section lacks its four closing bytes");
            }
        }
        if (const std::size_t size = data_.section(Section::kRegions).size(); size > 4 && size < world::kMapSegments) {
            on(Section::kRegions).warn(size, "there are regions for fewer than 768 segments");
        }
        if (data_.zones.empty()) {
            on(Section::kZones).warn(0, "there is no default zone, so the sky and light have no colors of their own");
        }
        if (data_.model_pictures.size() < data_.rigid_model_count) {
            on(Section::kModelPictures).warn(0, "there are fewer pictures than section 15 has models");
        }
    }

    void check_places() const {
        check_each(Section::kLandingPoints, data_.landing_points, 0, "a landing point is off the map",
                   [](const world::LandingPoint& point) { return on_map(point.x, point.y); });
        check_each(Section::kStationExits, data_.station_exits, 0, "a station's exit is off the map",
                   [](const world::LandingPoint& point) { return on_map(point.x, point.y); });
        check_each(Section::kSpawnPlaces, data_.spawn_places, 0, "a spawn place is off the map",
                   [](const world::SpawnPlace& place) { return on_map(place.at.x, place.at.z); });
        check_each(Section::kDestinations, data_.destinations, 4, "a destination has no name in section 31",
                   [this](const world::Destination& place) { return place.entrance < data_.place_names.size(); });
    }

    void check_pictures(Section section, const world::Pictures& pictures) const {
        const auto fits = [](const world::TimBlock& block) {
            return block.x + block.width <= 1024 && block.y + block.height <= 512;
        };
        for (const world::Tim& tim : pictures) {
            if (!fits(tim.image) || !fits(tim.palette)) {
                on(section).warn(tim.image.offset - data_.layout[static_cast<std::size_t>(section)].offset,
                                 "a picture or its palette crosses the edge of VRAM");
            }
        }
    }

    void check_rails() const {
        for (std::size_t i = 0; i < data_.rails.size(); ++i) {
            const world::Rail& rail = data_.rails[i];
            for (std::size_t stop = 0; stop < rail.station_count; ++stop) {
                if (std::max(rail.stops_backward[stop], rail.stops_forward[stop]) >= rail.point_count) {
                    PartReporter{reporter_, GameFile::kRail, static_cast<std::int32_t>(i)}.warn(
                        offsetof(world::Rail, stops_backward) + stop,
                        "a station is at a point that the rail does not have");
                }
            }
        }
    }

private:
    static bool on_map(std::int32_t x, std::int32_t y) {
        return x >= -world::kMapWidth / 2 && x <= world::kMapWidth / 2 && y >= -world::kMapHeight / 2 &&
               y <= world::kMapHeight / 2;
    }

    PartReporter on(Section section) const { return {reporter_, GameFile::kWmset, static_cast<std::int32_t>(section)}; }

    template <class Record>
    void check_each(Section section, std::span<const Record> records, std::size_t start, const char* cause,
                    auto is_fine) const {
        for (std::size_t i = 0; i < records.size(); ++i) {
            if (!is_fine(records[i])) {
                on(section).warn(start + i * sizeof(Record), cause);
            }
        }
    }

    const world::GameData& data_;
    world::Reporter& reporter_;
};

void check_scripts(const game::Game& game, game::Findings& findings) {
    const world::GameData& data = game.data();
    const script::Counts counts = {data.texts.size(), data.spawn_places.size(), data.rigid_model_count};
    for (const Section section :
         {Section::kEntranceScripts, Section::kSpawnScripts, Section::kStationScripts, Section::kEventScripts}) {
        for (const script::Problem& problem :
             script::check(data.section(section), section, world::RuleSet::kRetail, counts)) {
            findings.add({.file = game.files()[GameFile::kWmset].name(),
                          .place = fmt::format("section {}, offset {:#x}", static_cast<int>(section), problem.offset),
                          .cause = problem.cause});
        }
    }
}

}  // namespace

TerrainSurvey survey_terrain(const game::Game& game, world::Reporter& reporter) {
    TerrainSurvey survey;
    game::SegmentReader reader(game);
    for (int index = 0; index < static_cast<int>(game.data().segment_count); ++index) {
        const PartReporter report = {reporter, GameFile::kWmx, index};
        std::set<const char*> said;
        for (const world::Block& block : reader.read(index).blocks) {
            survey.triangles += block.triangles.size();
            survey.vertices += block.vertices.size();
            survey.most_triangles_in_a_block = std::max(survey.most_triangles_in_a_block, block.triangles.size());
            for (const world::Triangle& triangle : block.triangles) {
                ++survey.triangles_by_ground[triangle.ground];
                survey.triggers += (triangle.flags & world::surface::kTrigger) != 0 ? 1 : 0;
                if (const char* oddity = oddity_of(triangle, game.data());
                    oddity != nullptr && said.insert(oddity).second) {
                    report.warn(reader.offset_of(triangle), oddity);
                }
            }
        }
    }
    return survey;
}

void survey_tables(const game::Game& game, game::Findings& findings) {
    const world::GameData& data = game.data();
    const TableSurvey survey(data, findings);
    survey.check_sections();
    survey.check_places();
    survey.check_pictures(Section::kWorldPictures, data.world_pictures);
    survey.check_pictures(Section::kRoadPictures, data.road_pictures);
    survey.check_pictures(Section::kVariantPictures, data.variant_pictures);
    survey.check_pictures(Section::kModelPictures, data.model_pictures);
    survey.check_rails();
    check_scripts(game, findings);
}

}  // namespace psx::inspect
