// The tables that say something about each part of the land.
#include <fmt/format.h>
#include <algorithm>

#include "platform/files/little_endian.hpp"
#include "tools/mod/tables.hpp"
#include "tools/writers/wmset.hpp"

namespace psx::mod {
namespace {

using world::Section;

/// Readers disagree by one entry on what the section's first word counts. So the entries end at one that is all zero,
/// and the first word keeps its distance from their end.
RecordTable encounter_table() {
    constexpr std::size_t kEntryBytes = 4;
    const auto read = [](const WorldFiles& world) {
        Records records = split_records(world::tail(world.section(Section::kEncounterSets), 4), kEntryBytes);
        records.erase(std::ranges::find(records, Bytes(kEntryBytes), &Record::bytes), records.end());
        return records;
    };
    const auto write = [read](const Records& records, WorldFiles& world) {
        if (std::ranges::find(records, Bytes(kEntryBytes), &Record::bytes) != records.end()) {
            throw std::length_error("a row of region 0, ground 0 and group 0 would end the table; use another group");
        }
        const std::size_t old_end =
            std::max<std::size_t>(world::read_u32(world.section(Section::kEncounterSets), 0), 4);
        Bytes section = writers::bounded_section(join_records(records));
        files::store_little_endian(section, 0, old_end + kEntryBytes * (records.size() - read(world).size()));
        world.replace(Section::kEncounterSets, section);
    };
    return {"encounters",
            "The encounter group for each region and ground type. The first row that matches wins.\n"
            "Where no row matches there are no battles. See regions.csv and encounter-groups.csv.",
            {},
            kEntryBytes,
            {{"region", 0}, {"ground", 1}, {"group", 2, Field::kU16}},
            read,
            write,
            Section::kEncounterSets};
}

/// A record is a group's eight battles from one section, and then its rate from another.
RecordTable group_table(const std::string& name, const std::string& help, Section rates, Section scenes) {
    constexpr std::size_t kSceneBytes = 16;
    const auto read = [rates, scenes](const WorldFiles& world) {
        Records records = split_records(world::section_records<std::uint8_t>(world.section(scenes)), kSceneBytes);
        for (Record& record : records) {
            record.bytes.push_back(world::read_u8(world.section(rates), record.key[0]));
        }
        return records;
    };
    const auto write = [rates, scenes](const Records& records, WorldFiles& world) {
        const world::Bytes old_rates = world::section_records<std::uint8_t>(world.section(rates));
        Bytes new_rates(old_rates.begin(), old_rates.end());
        new_rates.resize(std::max(new_rates.size(), records.size()));
        Bytes new_scenes;
        for (const Record& record : records) {
            new_scenes.insert(new_scenes.end(), record.bytes.begin(), record.bytes.begin() + kSceneBytes);
            new_rates[record.key[0]] = record.bytes[kSceneBytes];
        }
        world.replace(rates, writers::record_section(new_rates));
        world.replace(scenes, writers::record_section(new_scenes));
    };
    RecordTable table = {name, help, {"group"}, kSceneBytes + 1, {{"rate", kSceneBytes}}, read, write, scenes};
    for (const char* battle :
         {"common_1", "common_2", "common_3", "common_4", "medium_1", "medium_2", "rare_1", "rare_2"}) {
        table.columns.push_back({battle, 2 * (table.columns.size() - 1), Field::kU16});
    }
    return table;
}

RecordTable texture_set_table() {
    const auto read = [](const WorldFiles& world) {
        const Bytes& wmx = world[world::GameFile::kWmx];
        Records records;
        for (int segment = 0; segment < world::kFileSegments && segment * world::kSegmentBytes < wmx.size();
             ++segment) {
            records.push_back({{segment}, {wmx[segment * world::kSegmentBytes]}});
        }
        return records;
    };
    const auto write = [read](const Records& records, WorldFiles& world) {
        require_row_count(records, read(world).size());
        for (const Record& record : records) {
            if (record.bytes[0] >= world::kTextureSets && record.bytes[0] != world::kNoTextureSet) {
                throw std::length_error(
                    fmt::format("the texture set of segment {} must be 0 to 7, or 255", record.key[0]));
            }
            world[world::GameFile::kWmx][record.key[0] * world::kSegmentBytes] = record.bytes[0];
        }
    };
    return {"texture-sets",
            "The near pages that each segment asks for. Set N is pages 2N and 2N + 1. Open sea has 255 for none.",
            {"segment"},
            1,
            {{"texture_set", 0}},
            read,
            write};
}

}  // namespace

std::vector<RecordTable> land_tables() {
    return {
        encounter_table(),
        group_table("encounter-groups",
                    "The battle scenes of each encounter group. A higher rate gives more battles.\n"
                    "The game uses 0 on roads and 2 on open land and 12 in forests.",
                    Section::kEncounterRates, Section::kEncounterScenes),
        group_table("late-encounter-groups",
                    "At stage 4 of the story these replace the encounter groups from 80 up. Row 0 here is group 80.",
                    Section::kLateEncounterRates, Section::kLateEncounterScenes),
        array_table(Section::kRegions,
                    {"regions",
                     "The encounter region of each segment. The map is 32 segments wide and 24 high.\n"
                     "Segment 0 is in the north-west corner.",
                     {"segment"},
                     1,
                     {{"region", 0}}}),
        array_table(Section::kLocations,
                    {"locations",
                     "The location that names each area. With 768 rows an area is a segment. Otherwise it is a region.",
                     {"area"},
                     1,
                     {{"location", 0}}}),
        texture_set_table()};
}

}  // namespace psx::mod
