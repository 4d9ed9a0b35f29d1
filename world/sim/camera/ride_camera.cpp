#include "world/sim/camera/ride_camera.hpp"

#include "world/sim/trains/train_lines.hpp"

namespace psx::world {
namespace {

/// From the player.
struct Shot {
    gte::Vector eye, target;
};

gte::Vector anchored(const TrainLine& line, const Position& player, std::uint8_t anchor, const gte::Vector& offset) {
    const bool level_anchor = anchor >= CameraKey::kLevelOnCar;
    const int place = anchor - (level_anchor ? CameraKey::kLevelOnCar : CameraKey::kOnCar);
    const Position car = place >= 0 && place < line.car_count ? car_from_front(line, place).position : player;
    return (level_anchor ? car.at_altitude(0) : car) - player + gte::widen(gte::narrow(offset));
}

Shot shot_of(const CameraKey& key, const TrainLine& line, const Position& player) {
    return {anchored(line, player, key.eye_anchor, key.eye), anchored(line, player, key.target_anchor, key.target)};
}

gte::Vector blended(const gte::Vector& from, const gte::Vector& to, std::int32_t part) {
    const gte::Vector d = to - from;
    return from + gte::Vector{d.x * part >> 12, d.y * part >> 12, d.z * part >> 12};
}

/// The keys up to and including the last. A track that has none ends with its section.
std::span<const CameraKey> track_keys(Bytes section, std::uint32_t offset) {
    const std::span<const CameraKey> keys = records<CameraKey>(tail(section, offset));
    const auto last =
        std::find_if(keys.begin(), keys.end(), [](const CameraKey& key) { return key.frame == CameraKey::kLast; });
    return last == keys.end() ? keys : keys.first(last - keys.begin() + 1);
}

Shot current_shot(std::span<const CameraKey> keys, Camera& camera, const TrainLine& line, const Position& player) {
    const bool at_station = line.wait != 0 && line.stops != 0;
    std::int32_t start = 0;
    std::size_t active = keys.size() - 1;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const std::int32_t frame = keys[i].frame;
        if (frame == CameraKey::kAtStation && at_station) {
            camera.ride_clock =
                i + 1 < keys.size() && keys[i + 1].frame > 0 ? keys[i + 1].frame - 1 : camera.ride_clock;
            return shot_of(keys[i], line, player);
        }
        if (i < active && frame >= camera.ride_clock) {
            active = i;
        } else if (i < active && frame >= 0) {
            start = frame;
        }
    }
    const CameraKey& key = keys[active];
    const Shot shot = shot_of(key, line, player);
    const std::int32_t clock = camera.ride_clock;
    camera.ride_clock = std::min<std::int32_t>(clock + 1, INT16_MAX + 1);
    if (key.blend != 1 || active + 1 == keys.size() || key.frame <= start) {
        return shot;
    }
    const Shot next = shot_of(keys[active + 1], line, player);
    const std::int32_t part = (clock - start) * gte::kOne / (key.frame - start);
    return {blended(shot.eye, next.eye, part), blended(shot.target, next.target, part)};
}

}  // namespace

void start_ride_camera(Camera& camera, Generator generator_a, const GameData& data, std::uint8_t entry) {
    constexpr std::array<std::uint8_t, 4> kStationGroups = {0, 14, 1, 15};
    const std::size_t station = entry - std::size_t{kFirstStationEntry};
    const std::size_t group = station < kStationGroups.size() ? kStationGroups[station] : entry;
    const Bytes section = data.section(Section::kRideCameras);
    const OffsetList tracks =
        group < read_u32(section, 0) / 4 ? OffsetList(section, read_u32(section, 4 * group)) : OffsetList();
    camera.ride_track = tracks.empty() ? 0 : tracks.offset(generator_a.next() % tracks.size());
    camera.ride_clock = 0;
}

bool update_ride_camera(Camera& camera, const TrainLine* line, const Position& player, const GameData& data) {
    // Further than this the view's numbers would not fit the GTE.
    constexpr std::int32_t kFarthest = 16384;
    if (line == nullptr || camera.ride_track == 0) {
        camera.ride_track = 0;
        return false;
    }
    const std::span<const CameraKey> keys = track_keys(data.section(Section::kRideCameras), camera.ride_track);
    if (keys.empty()) {
        return false;
    }
    const Shot shot = current_shot(keys, camera, *line, player);
    const gte::Vector sight = shot.target - shot.eye;
    camera.focus = player + shot.target;
    camera.yaw = bearing(sight);
    camera.params.pitch = gte::ratan2(-sight.y, length(level(sight))).signed_units();
    camera.params.offset_y = 0;
    camera.params.offset_z = -std::min(length(sight), kFarthest);
    return true;
}

}  // namespace psx::world
