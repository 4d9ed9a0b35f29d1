// The tables of the trains' and boats' rides.
#include <algorithm>
#include <cstring>
#include <set>

#include "tools/mod/tables.hpp"
#include "tools/writers/wmset.hpp"
#include "world/data/rail.hpp"

namespace psx::mod {
namespace {

using world::Section;

std::vector<world::Rail> rails_of(const WorldFiles& world) {
    const std::span<const world::Rail> rails = world::records<world::Rail>(world[world::GameFile::kRail]);
    return {rails.begin(), rails.end()};
}

/// Calls `clear` for every rail, and then `add` for each record with the rail that the record names.
void edit_rails(const Records& records, WorldFiles& world, const std::function<void(world::Rail&)>& clear,
                const std::function<void(const Record&, world::Rail&)>& add) {
    std::vector<world::Rail> rails = rails_of(world);
    std::ranges::for_each(rails, clear);
    for (const Record& record : records) {
        const std::size_t count = std::max<std::size_t>(rails.size(), record.key[0] + 1);
        rails.resize(
            writers::counted<std::size_t>(count, "rails", std::max<std::size_t>(rails.size(), world::kRetailRails)));
        add(record, rails[record.key[0]]);
    }
    Bytes& file = world[world::GameFile::kRail];
    file.clear();
    writers::put_all(file, rails);
}

RecordTable rail_table() {
    const auto read = [](const WorldFiles& world) {
        Records records;
        int number = 0;
        for (const world::Rail& rail : rails_of(world)) {
            for (int point = 0; point < rail.point_count; ++point) {
                writers::put(records.emplace_back(Record{{number, point}}).bytes, rail.points[point].at);
            }
            ++number;
        }
        return records;
    };
    const auto write = [](const Records& records, WorldFiles& world) {
        const auto add = [](const Record& record, world::Rail& rail) {
            rail.point_count =
                writers::counted<std::uint8_t>(record.key[1] + 1, "points on a rail", rail.points.size());
            rail.points[record.key[1]].at = world::records<gte::Vector>(record.bytes)[0];
        };
        edit_rails(
            records, world, [](world::Rail& rail) { rail.point_count = 0; }, add);
    };
    return {
        "rails",
        "The paths of trains and boats. Rails 0 and 1 carry the free-running trains. A rail has at most 127 points.\n"
        "x grows eastward and y southward. Altitude is negative upward.",
        {"rail", "point"},
        sizeof(gte::Vector),
        {{"x", 0, Field::kS32}, {"y", 8, Field::kNorthward}, {"altitude", 4, Field::kS32}},
        read,
        write};
}

RecordTable station_table() {
    const auto read = [](const WorldFiles& world) {
        Records records;
        int number = 0;
        for (const world::Rail& rail : rails_of(world)) {
            for (int station = 0; station < rail.station_count; ++station) {
                records.push_back({{number, station}, {rail.stops_forward[station], rail.stops_backward[station]}});
            }
            ++number;
        }
        return records;
    };
    const auto write = [](const Records& records, WorldFiles& world) {
        const auto add = [](const Record& record, world::Rail& rail) {
            rail.station_count =
                writers::counted<std::uint8_t>(record.key[1] + 1, "stations on a rail", rail.stops_forward.size());
            rail.stops_forward[record.key[1]] = record.bytes[0];
            rail.stops_backward[record.key[1]] = record.bytes[1];
        };
        edit_rails(
            records, world, [](world::Rail& rail) { rail.station_count = 0; }, add);
    };
    return {"rail-stations",
            "The points of rails.csv at which a train stops. It runs forward when it moves away from point 0.",
            {"rail", "station"},
            2,
            {{"forward_point", 0}, {"backward_point", 1}},
            read,
            write};
}

/// A track has no stated length. It runs to whatever starts next in the section.
std::optional<Records> read_camera_keys(const WorldFiles& world) {
    constexpr std::size_t kMaxGroups = 256, kMaxTracks = 256;
    const world::Bytes section = world.section(Section::kRideCameras);
    const std::size_t groups = world::read_u32(section, 0) / 4;
    if (groups > kMaxGroups) {
        return std::nullopt;
    }
    std::vector<world::OffsetList> lists;
    std::set<std::size_t> starts = {section.size()};
    for (std::size_t group = 0; group < groups; ++group) {
        starts.insert(world::read_u32(section, 4 * group));
        const world::OffsetList& tracks = lists.emplace_back(section, world::read_u32(section, 4 * group));
        if (tracks.size() > kMaxTracks) {
            return std::nullopt;
        }
        for (std::size_t track = 0; track < tracks.size(); ++track) {
            starts.insert(tracks.offset(track));
        }
    }
    Records records;
    for (std::size_t group = 0; group < groups; ++group) {
        for (std::size_t track = 0; track < lists[group].size(); ++track) {
            const std::size_t start = lists[group].offset(track);
            if (start >= section.size() || records.size() > kMaxCsvRows) {
                return std::nullopt;
            }
            for (Record& key :
                 split_records(section.subspan(start, *starts.upper_bound(start) - start), sizeof(world::CameraKey))) {
                records.push_back(
                    {{static_cast<int>(group), static_cast<int>(track), key.key[0]}, std::move(key.bytes)});
            }
        }
    }
    return records;
}

void write_camera_keys(const Records& records, WorldFiles& world) {
    std::vector<std::vector<writers::CameraTrack>> groups(world::read_u32(world.section(Section::kRideCameras), 0) / 4);
    for (const Record& record : records) {
        groups.resize(
            std::max<std::size_t>(groups.size(), writers::counted<std::uint8_t>(record.key[0] + 1, "camera groups")));
        std::vector<writers::CameraTrack>& tracks = groups[record.key[0]];
        tracks.resize(writers::counted<std::uint8_t>(record.key[1] + 1, "tracks in a group"));
        tracks.back().push_back(world::records<world::CameraKey>(record.bytes)[0]);
    }
    world.replace(Section::kRideCameras, writers::camera_section(groups));
}

RecordTable camera_table() {
    return {"ride-cameras",
            "The camera's keys during rides. Frame -1 ends a track and frame -2 is held at a station.\n"
            "Anchor 7 + N follows car N. Anchor 12 + N does so at an absolute altitude. Blend 1 moves toward the next "
            "key.\n"
            "The eye and the target are offsets from their anchors.",
            {"group", "track", "key"},
            sizeof(world::CameraKey),
            {{"frame", 0, Field::kS16},
             {"eye_anchor", 2},
             {"target_anchor", 3},
             {"blend", 4},
             {"eye_x", 8, Field::kS32},
             {"eye_altitude", 12, Field::kS32},
             {"eye_z", 16, Field::kS32},
             {"target_x", 20, Field::kS32},
             {"target_altitude", 24, Field::kS32},
             {"target_z", 28, Field::kS32}},
            read_camera_keys,
            write_camera_keys};
}

}  // namespace

std::vector<RecordTable> ride_tables() { return {rail_table(), station_table(), camera_table()}; }

}  // namespace psx::mod
