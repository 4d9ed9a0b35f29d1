#include "tools/checks/retail_counts.hpp"

#include <fmt/format.h>

namespace psx::checks {
namespace {

using world::Section;

struct PublishedCount {
    Subject subject;
    const char* what;
    std::size_t found, published;
};

/// The figures are those of the English Steam release. [Lexeditor]
std::vector<PublishedCount> published_counts(const game::Game& game, const assets::Terrain& terrain) {
    constexpr std::size_t kGroupBytes = 16;
    const world::GameData& data = game.data();
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    for (int index = 0; index < world::kMapSegments; ++index) {
        for (const world::Block& block : terrain[index].blocks) {
            triangles += block.triangles.size();
            vertices += block.vertices.size();
        }
    }
    const auto count = [](Section section, const char* what, std::size_t found, std::size_t published) {
        return PublishedCount{Subject::section(section), what, found, published};
    };
    const auto scripts = [&](Section section, std::size_t published) {
        return count(section, "scripts", world::OffsetList(data.section(section)).size(), published);
    };
    const auto bytes = [&](Section section, std::size_t published) {
        return count(section, "bytes", data.section(section).size(), published);
    };
    std::vector<PublishedCount> counts = {
        {{}, "bytes", static_cast<std::size_t>(game.files()[world::GameFile::kWmset].size()), 1'016'368},
        {{world::GameFile::kWmx}, "triangles in segments 0 to 767", triangles, 473'193},
        {{world::GameFile::kWmx}, "vertices in segments 0 to 767", vertices, 357'862},
        scripts(Section::kEntranceScripts, 38),
        scripts(Section::kSpawnScripts, 20),
        scripts(Section::kStationScripts, 4),
        scripts(Section::kEventScripts, 92),
        bytes(Section::kEntranceScripts, 2652),
        bytes(Section::kSpawnPlaces, 1028),
        bytes(Section::kStationScripts, 172),
        bytes(Section::kStationExits, 40),
        bytes(Section::kDrawPoints, 556),
        count(Section::kEncounterScenes, "encounter groups",
              data.section(Section::kEncounterScenes).size() / kGroupBytes, 84),
        count(Section::kLandingPoints, "landing points", data.landing_points.size(), 64),
        count(Section::kZones, "zones", data.zones.size(), 8),
        count(Section::kTexts, "strings", data.texts.size(), 151),
        count(Section::kWorldPictures, "pictures", data.world_pictures.size(), 36),
        count(Section::kRoadPictures, "pictures", data.road_pictures.size(), 13),
        count(Section::kVariantPictures, "pictures", data.variant_pictures.size(), 1),
        count(Section::kModelPictures, "pictures", data.model_pictures.size(), 33)};
    if (const std::optional<game::Source>& words = game.files().words) {
        counts.push_back({{}, "bytes in the namedic.bin beside it", static_cast<std::size_t>(words->size()), 408});
        counts.push_back({{}, "words in the namedic.bin beside it", world::read_u16(words->peek(0, 2), 0), 32});
    }
    return counts;
}

}  // namespace

void compare_with_retail(const game::Game& game, const assets::Terrain& terrain, Issues& issues) {
    const std::vector<PublishedCount> counts = published_counts(game, terrain);
    std::size_t equal = 0;
    for (const PublishedCount& count : counts) {
        if (count.found == count.published) {
            ++equal;
        } else {
            issues.push_back(
                {Level::kNote, count.subject,
                 fmt::format("has {} {}; the English Steam release has {}", count.found, count.what, count.published)});
        }
    }
    issues.push_back(
        {Level::kNote,
         {},
         fmt::format("{} of the {} counts published for the English Steam release match", equal, counts.size())});
}

}  // namespace psx::checks
