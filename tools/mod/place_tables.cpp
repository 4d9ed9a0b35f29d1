// The tables of places on the map, and of what lies behind the entrances.
#include <algorithm>

#include "platform/files/little_endian.hpp"
#include "tools/mod/tables.hpp"
#include "tools/writers/wmset.hpp"
#include "world/data/field_choices.hpp"

namespace psx::mod {
namespace {

using world::Section;

const std::string kAxesHelp =
    "\nx grows eastward and y southward. Altitude is negative upward. A block is 2048 units wide.";

/// A record is the stored one, and then the range that holds it. Only the ranges' ends are stored, so the records of a
/// range must follow each other.
RecordTable draw_point_table() {
    constexpr std::size_t kFirstRecord = 0x2C, kRanges = 5, kStoredBytes = 4;
    static constexpr std::uint8_t kNoRange = 255;
    const auto read = [](const WorldFiles& world) -> std::optional<Records> {
        const world::Bytes section = world.section(Section::kDrawPoints);
        if (world::read_u32(section, kFirstRecord - 4) != kFirstRecord) {
            return std::nullopt;
        }
        Records records =
            split_records(world::tail(world::section_records<std::uint8_t>(section), kFirstRecord), kStoredBytes);
        for (Record& record : records) {
            const std::size_t at = kFirstRecord + kStoredBytes * record.key[0];
            std::uint8_t range = 0;
            while (range < kRanges &&
                   (at < world::read_u32(section, 8 * range) || at >= world::read_u32(section, 8 * range + 4))) {
                ++range;
            }
            record.bytes.push_back(range < kRanges ? range : kNoRange);
        }
        return records;
    };
    const auto write = [read](const Records& records, WorldFiles& world) {
        const Records before = read(world).value_or(Records());
        const auto range_of = [](const Record& record) { return record.bytes[kStoredBytes]; };
        const world::Bytes old_header = world.section(Section::kDrawPoints).first(kFirstRecord);
        Bytes section(old_header.begin(), old_header.end());
        for (std::size_t range = 0; range < kRanges && !std::ranges::equal(records, before, {}, range_of, range_of);
             ++range) {
            const auto first = std::ranges::find(records, range, range_of);
            const auto end =
                std::find_if(first, records.end(), [&](const Record& record) { return range_of(record) != range; });
            if (std::ranges::find(end, records.end(), range, range_of) != records.end()) {
                throw std::length_error("the rows of range " + std::to_string(range) + " must follow each other");
            }
            files::store_little_endian(section, 8 * range, kFirstRecord + kStoredBytes * (first - records.begin()));
            files::store_little_endian(section, 8 * range + 4, kFirstRecord + kStoredBytes * (end - records.begin()));
        }
        for (const Record& record : records) {
            if (range_of(record) >= kRanges && range_of(record) != kNoRange) {
                throw std::length_error("the range of point " + std::to_string(record.key[0]) +
                                        " must be 0 to 4, or 255");
            }
            section.insert(section.end(), record.bytes.begin(), record.bytes.begin() + kStoredBytes);
        }
        world.replace(Section::kDrawPoints, writers::record_section(section));
    };
    return {"draw-points",
            "The terrain triangle of each draw point. A square is a block's column + 128 x its row.\n"
            "A point's number chooses its spell and its place in a save. So never renumber the points.\n"
            "The game searches ranges 0 to 4. Range 255 marks a point that is not used.",
            {"point"},
            kStoredBytes + 1,
            {{"square", 0, Field::kU16}, {"triangle", 2}, {"range", kStoredBytes}},
            read,
            write,
            Section::kDrawPoints};
}

RecordTable placeholder_table() {
    constexpr std::size_t kHeaderBytes = 8;
    const auto read = [](const WorldFiles& world) -> std::optional<Records> {
        const world::Bytes section = world.section(Section::kFieldChoices);
        const bool ours = world::read_u32(section, 0) == world::kFieldChoicesTag &&
                          world::read_u32(section, 4) == world::kFieldChoicesVersion;
        if (!ours && section.size() > 4) {
            return std::nullopt;
        }
        return split_records(world::tail(section, kHeaderBytes), sizeof(world::FieldChoice));
    };
    const auto write = [](const Records& records, WorldFiles& world) {
        Bytes section;
        writers::put_all(section, std::array{world::kFieldChoicesTag, world::kFieldChoicesVersion});
        writers::put_all(section, writers::record_section(join_records(records)));
        world.replace(Section::kFieldChoices, section);
    };
    return {"placeholder-screens",
            "psxworld has no fields. It shows a screen of choices in place of each. The real game ignores this table.\n"
            "A screen shows the first 6 rows of its entrance for which story_from <= story < story_below.\n"
            "text is a number in text/dialogue.csv. A choice raises the story to new_story and adds gil and items.\n"
            "It then leaves by a landing in a vehicle. 255 means none in text and in the last four columns.",
            {},
            sizeof(world::FieldChoice),
            {{"entrance", 0},
             {"text", 1},
             {"story_from", 2, Field::kU16},
             {"story_below", 4, Field::kU16},
             {"new_story", 6, Field::kU16},
             {"gil", 8, Field::kS32},
             {"item", 12},
             {"count", 13},
             {"new_stage", 14},
             {"landing", 15},
             {"vehicle", 16},
             {"destination", 17}},
            read,
            write,
            Section::kFieldChoices};
}

RecordTable field_entrance_table() {
    constexpr std::size_t kRecordBytes = 24;
    const auto read = [](const WorldFiles& world) {
        return world.field_entrances().empty() ? std::nullopt
                                               : std::optional(split_records(world.field_entrances(), kRecordBytes));
    };
    const auto write = [](const Records& records, WorldFiles& world) {
        require_row_count(records, world.field_entrances().size() / kRecordBytes);
        std::ranges::copy(join_records(records), world.field_entrances().begin());
    };
    return {"field-entrances",
            "The field that each entrance leads to in the real game and the party's place in that field.",
            {"entrance"},
            kRecordBytes,
            {{"field", 6, Field::kU16},
             {"x", 0, Field::kS16},
             {"y", 2, Field::kS16},
             {"triangle", 4, Field::kU16},
             {"facing", 8}},
            read,
            write};
}

std::vector<Column> position_columns(std::initializer_list<Column> more) {
    std::vector<Column> columns = {{"x", 0, Field::kS32}, {"y", 4, Field::kS32}, {"altitude", 8, Field::kS16}};
    columns.insert(columns.end(), more);
    return columns;
}

}  // namespace

std::vector<RecordTable> place_tables() {
    return {
        array_table(Section::kSpawnPlaces,
                    {"spawn-places",
                     "Where scripts/spawns.wms puts objects. Angles have 4096 to the turn." + kAxesHelp,
                     {"place"},
                     sizeof(world::SpawnPlace),
                     {{"x", 0, Field::kS32},
                      {"y", 8, Field::kNorthward},
                      {"altitude", 4, Field::kS32},
                      {"yaw", 12, Field::kU16},
                      {"roll", 14, Field::kS16}}}),
        array_table(Section::kLandingPoints,
                    {"landings",
                     "Where the party stands when it leaves a field. Headings have 256 to the turn." + kAxesHelp,
                     {"landing"},
                     sizeof(world::LandingPoint),
                     position_columns({{"camera_heading", 10}, {"heading", 11}})}),
        array_table(Section::kStationExits, {"station-exits",
                                             "Where the party stands when it gets off a train." + kAxesHelp,
                                             {"station"},
                                             sizeof(world::LandingPoint),
                                             position_columns({})}),
        array_table(Section::kObjectMoves,
                    {"object-moves",
                     "Where a field may put a vehicle. It does so by naming a row in variable 269 or 270." + kAxesHelp,
                     {"move"},
                     sizeof(world::LandingPoint),
                     {{"vehicle", 10},
                      {"x", 0, Field::kS32},
                      {"y", 4, Field::kNorthward},
                      {"altitude", 8, Field::kS16},
                      {"heading", 11}}}),
        bounded_table(Section::kDestinations,
                      {"map-places",
                       "The places on the full map. The entrance is also the number of the name in text/places.csv.\n"
                       "map_x and map_y are pixels of the 256 x 192 map. The autopilot flies to x and y.",
                       {},
                       sizeof(world::Destination),
                       {{"entrance", 2},
                        {"map_x", 0},
                        {"map_y", 1},
                        {"x", 4, Field::kS32},
                        {"y", 8, Field::kNorthward},
                        {"unknown", 3}}}),
        draw_point_table(),
        placeholder_table(),
        field_entrance_table()};
}

}  // namespace psx::mod
