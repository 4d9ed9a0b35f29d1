#include "tools/demo/tables.hpp"

#include <psxworld/gte/trig.hpp>
#include "tools/demo/art/pictures.hpp"
#include "tools/demo/land/mesher.hpp"
#include "world/data/scenery.hpp"

namespace psx::demo {
namespace {

using world::Section;

/// A landing point at `exit` from the center of a site, facing away from the site.
world::LandingPoint landing_at(const Geography& geography, const Point& center, const Point& exit) {
    const world::Position at = (center + exit).position();
    const auto heading = static_cast<std::uint8_t>(gte::ratan2(exit.x, -exit.y).units() / 16);
    return {at.x, at.y, static_cast<std::int16_t>(-geography.height_at(center + exit)), heading, heading};
}

world::Destination destination_of(const Site& site) {
    constexpr int kUnitsPerPixel = 1024;
    const Point approach = site.center + site.exit;
    return {static_cast<std::uint8_t>((site.center.x + world::kMapWidth / 2) / kUnitsPerPixel),
            static_cast<std::uint8_t>((site.center.y + world::kMapHeight / 2) / kUnitsPerPixel),
            static_cast<std::uint8_t>(site.entrance),
            0,
            approach.x,
            -approach.y};
}

/// Makes a draw point of each triangle in the cell just south of a spring's crystals.
void add_draw_points(const Geography& geography, const Site& spring, std::vector<writers::DrawPoint>& points) {
    const world::Position at = spring.center.position();
    const writers::BlockMesh block = mesh_square(geography, at.square());
    for (std::size_t i = 0; i < block.triangles.size(); ++i) {
        const auto in_cell = [&](std::uint8_t vertex) {
            const gte::Vector from_center = gte::widen(block.vertices[vertex]) - at.local();
            return std::max(world::magnitude(from_center.x), world::magnitude(from_center.z)) <= kCell / 2;
        };
        if (std::all_of(block.triangles[i].vertices.begin(), block.triangles[i].vertices.end(), in_cell)) {
            points.push_back({static_cast<std::uint16_t>(at.square().id()), static_cast<std::uint8_t>(i)});
        }
    }
}

constexpr world::PaddedColor zone_color(int hex) {
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8), static_cast<std::uint8_t>(hex)};
}

/// Only the first of the three lights shines.
constexpr gte::Matrix sunlight(std::int16_t red, std::int16_t green, std::int16_t blue) {
    return {{{{red, 0, 0}, {green, 0, 0}, {blue, 0, 0}}}};
}

}  // namespace

void write_positions(const Geography& geography, writers::Wmset& wmset) {
    // The game has 64 landing points, and a field may ask for any of them. The spare ones lead to the start.
    constexpr std::size_t kLandingPoints = 64;
    std::vector<world::LandingPoint> landings(kLandingPoints, landing_at(geography, home(0, -1), {0, -1}));
    std::vector<world::Destination> destinations;
    std::vector<writers::DrawPoint> draw_points;
    std::vector<std::uint8_t> locations(world::kMapSegments);
    for (const Site& site : layout().sites) {
        if (site.entrance != kNoEntrance) {
            landings[site.entrance] = landing_at(geography, site.center, site.exit);
            destinations.push_back(destination_of(site));
            std::uint8_t& location = locations[site.center.position().square().segment()];
            location = location != 0 ? location : static_cast<std::uint8_t>(site.entrance);
        } else if (site.name.ends_with("_spring")) {
            add_draw_points(geography, site, draw_points);
        }
    }
    std::vector<world::LandingPoint> station_exits;
    for (const char* halt : {"larkspur_halt", "saffron_halt", "highmere_halt"}) {
        // Beside the platform, because a player who stood on it would be asked to board again.
        station_exits.push_back(landing_at(geography, layout().site(halt).center, {1500, -100}));
    }
    std::vector<world::SpawnPlace> places;
    for (const Prop& prop : layout().props) {
        places.push_back({{prop.at.x, -geography.height_at(prop.at) - prop.height, -prop.at.y},
                          static_cast<std::uint16_t>(prop.heading)});
    }
    wmset[Section::kLandingPoints] = writers::record_section(landings);
    wmset[Section::kStationExits] = writers::record_section(station_exits);
    wmset[Section::kSpawnPlaces] = writers::record_section(places);
    wmset[Section::kDestinations] = writers::bounded_section(destinations);
    wmset[Section::kDrawPoints] = writers::draw_point_section(draw_points);
    // Editors expect the game's 127 records. The unused ones are zero, and lie outside every range.
    constexpr std::size_t kDrawPointSectionBytes = 556;
    wmset[Section::kDrawPoints].resize(kDrawPointSectionBytes);
    wmset[Section::kLocations] = writers::record_section(locations);
}

void write_encounters(const Geography& geography, writers::Wmset& wmset) {
    // Region 0 is around the start, where only the woods are dangerous. The others are the climates.
    constexpr int kSafeReach = 14000, kScenesPerSet = 8;
    constexpr int kCellsInSegment = 4 * world::kSquareSize / kCell, kSegmentsAcross = kGridColumns / kCellsInSegment;
    std::vector<std::uint8_t> regions;
    for (int segment = 0; segment < world::kMapSegments; ++segment) {
        const GridPoint middle = {segment % kSegmentsAcross * kCellsInSegment + kCellsInSegment / 2,
                                  segment / kSegmentsAcross * kCellsInSegment + kCellsInSegment / 2};
        const Point from_home = middle.point() - home(0, 0);
        const bool safe = hypotenuse(from_home.x, from_home.y) < kSafeReach;
        regions.push_back(static_cast<std::uint8_t>(safe ? 0 : 1 + static_cast<int>(geography.climate[middle])));
    }
    std::vector<writers::EncounterSet> sets;
    std::vector<std::uint8_t> rates;
    std::vector<std::uint16_t> scenes;
    const auto add = [&](std::size_t region, std::uint8_t ground, std::uint8_t rate) {
        sets.push_back({static_cast<std::uint8_t>(region), ground, static_cast<std::uint16_t>(rates.size())});
        rates.push_back(rate);
        for (int i = 0; i < kScenesPerSet; ++i) {
            scenes.push_back(static_cast<std::uint16_t>(10 * rates.size() + i / 2));
        }
    };
    add(0, climate_of(ClimateId::kTemperate).forest_ground, 8);
    for (std::size_t i = 0; i < kClimates.size(); ++i) {
        add(i + 1, kClimates[i].open_ground, 1);
        add(i + 1, kClimates[i].forest_ground, 8);
        add(i + 1, world::ground::kDesert, 3);
    }
    wmset[Section::kRegions] = writers::record_section(regions);
    wmset[Section::kEncounterSets] = writers::bounded_section(sets);
    wmset[Section::kEncounterRates] = writers::record_section(rates);
    wmset[Section::kEncounterScenes] = writers::record_section(scenes);

    // Late in its story, the game reads the sets from 80 up out of two other sections. The demo has no such set, but
    // the game does not check those sections' length, so they are filled with the first sets again.
    constexpr std::size_t kLateSets = 16;
    wmset[Section::kLateEncounterRates] = writers::record_section(std::span(rates).first(kLateSets));
    wmset[Section::kLateEncounterScenes] = writers::record_section(std::span(scenes).first(kLateSets * kScenesPerSet));
}

void write_skies(writers::Wmset& wmset) {
    // The game's fade reaches the default colors exactly at these radii.
    constexpr int kWide = 43680, kNarrow = 32768;
    // Center and radius; ambient light, the models' tint, the sky's top, middle and horizon; the sun.
    const std::array<world::Zone, 6> zones = {{
        {0, 0, 0, zone_color(0x686E80), zone_color(0x808080), zone_color(0x1C50C0), zone_color(0x3880E8),
         zone_color(0xA8D0F4), sunlight(3400, 3150, 2600)},
        // The storm that the great bell raises.
        {kStormCenter.x, kStormCenter.y, kNarrow, zone_color(0x605868), zone_color(0x706070), zone_color(0x180820),
         zone_color(0x482050), zone_color(0xA06078), sunlight(2200, 1600, 1900)},
        {kDuskCenter.x, kDuskCenter.y, kWide, zone_color(0x684C70), zone_color(0x987060), zone_color(0x281860),
         zone_color(0xB03C70), zone_color(0xF89850), sunlight(3900, 2250, 1100)},
        {kNightCenter.x, kNightCenter.y, kWide, zone_color(0x20285C), zone_color(0x485078), zone_color(0x000008),
         zone_color(0x040820), zone_color(0x142048), sunlight(1100, 1300, 1800)},
        {-28000, -86000, kNarrow, zone_color(0x687090), zone_color(0x7C8088), zone_color(0x3058A0),
         zone_color(0x6898D0), zone_color(0xC8DCF0), sunlight(2900, 2750, 2300)},
        {-98000, 22000, kNarrow, zone_color(0x707078), zone_color(0x848078), zone_color(0x2860B8), zone_color(0x58A0D8),
         zone_color(0xE0DCC8), sunlight(3500, 3100, 2400)},
    }};
    std::vector<writers::Bytes> records(zones.size());
    for (std::size_t i = 0; i < zones.size(); ++i) {
        writers::put(records[i], zones[i]);
    }
    wmset[Section::kZones] = writers::list_section(records);

    // A sun or moon stands on the horizon when the player is this far from its place.
    constexpr int kOnHorizon = 45500;
    const std::array<world::Billboard, 2> billboards = {{
        {kDuskCenter.x - kOnHorizon, kDuskCenter.y - 2500, zone_color(0x909090), world_picture::kSun},
        {kNightCenter.x + 1800, kNightCenter.y + 3500 - kOnHorizon, zone_color(0x909090), world_picture::kMoon},
    }};
    writers::Bytes& scenery = wmset[Section::kScenery];
    writers::put(scenery, world::SceneryHeader{.billboard_count = billboards.size()});
    writers::put_all(scenery, writers::record_section(billboards));
}

}  // namespace psx::demo
