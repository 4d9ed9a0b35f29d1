#include "world/sim/camera/ride_camera.hpp"

#include "world/sim/trains/train_lines.hpp"

namespace psx::world {
namespace {

/// CameraKey::blend. Any other value leaves the shot as it was.
constexpr std::uint8_t kTowardNextKey = 1, kHoldThisKey = 2, kTowardThisKey = 3;

/// A key's eye or target: an offset from one of the line's cars, or from the player if the line lacks that car.
/// [klavierworks]
Position anchored(const TrainLine& line, const Position& player, std::uint8_t anchor, const gte::Vector& offset) {
    const bool level_anchor = anchor >= CameraKey::kLevelOnCar;
    const int place = anchor - (level_anchor ? CameraKey::kLevelOnCar : CameraKey::kOnCar);
    const Position car = place >= 0 && place < line.car_count ? car_from_front(line, place).position : player;
    return (level_anchor ? car.at_altitude(0) : car) + gte::widen(gte::narrow(offset));
}

RideShot shot_of(const CameraKey& key, const TrainLine& line, const Position& player) {
    return {anchored(line, player, key.eye_anchor, key.eye), anchored(line, player, key.target_anchor, key.target)};
}

/// `part` counts 4096ths. [decomp: func_800BE4D8]
RideShot blended(const RideShot& from, const RideShot& to, std::int32_t part) {
    const auto between = [part](const Position& first, const Position& second) {
        const gte::Vector d = second - first;
        return first + gte::Vector{d.x * part / gte::kOne, d.y * part / gte::kOne, d.z * part / gte::kOne};
    };
    return {between(from.eye, to.eye), between(from.target, to.target)};
}

/// The keys up to and including the last. A track that lacks a last key ends with its section.
std::span<const CameraKey> track_keys(const GameData& data, std::uint32_t offset) {
    const std::span<const CameraKey> keys = records<CameraKey>(tail(data.section(Section::kRideCameras), offset));
    const auto last =
        std::find_if(keys.begin(), keys.end(), [](const CameraKey& key) { return key.frame == CameraKey::kLast; });
    return last == keys.end() ? keys : keys.first(last - keys.begin() + 1);
}

/// The key that is shown at a station: the station's own, or else the last.
std::size_t station_key(std::span<const CameraKey> keys) {
    std::size_t index = 0;
    while (index + 1 < keys.size() && keys[index].frame != CameraKey::kAtStation) {
        ++index;
    }
    return index;
}

struct ActiveKey {
    std::size_t index = 0;
    /// How far the clock has come from the key before to this key, in 4096ths.
    std::int32_t part = gte::kOne;
};

/// The first key whose frame the clock has not passed. [decomp: FindKeyframeNode]
ActiveKey key_at(std::span<const CameraKey> keys, std::int32_t clock) {
    // The frame of a station's key is -2, and the game takes that as a start like any other.
    std::int32_t start = 0;
    for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
        const std::int32_t frame = keys[i].frame;
        if (frame != CameraKey::kAtStation && frame >= clock) {
            return {i, frame == start
                           ? 0
                           : std::clamp<std::int32_t>((clock - start) * gte::kOne / (frame - start), 0, gte::kOne)};
        }
        start = frame;
    }
    return {keys.size() - 1};
}

/// Picks this frame's key, and advances the clock. At a station the clock waits just before the next key.
ActiveKey advance_clock(std::int32_t& clock, std::span<const CameraKey> keys, const TrainLine& line) {
    const std::optional<std::uint8_t> station = station_of(line);
    const bool at_station = station && *station != kTerminus;
    const ActiveKey active = at_station ? ActiveKey{station_key(keys)} : key_at(keys, clock);
    if (at_station && active.index + 1 < keys.size()) {
        clock = keys[active.index + 1].frame - 1;
    }
    // The clock stops once it has passed every frame that a key can have. [ours]
    clock = std::min<std::int32_t>(clock + 1, INT16_MAX + 1);
    return active;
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
    camera.ride_key = -1;
}

void skip_to_departure(Camera& camera, const GameData& data) {
    const std::span<const CameraKey> keys = track_keys(data, camera.ride_track);
    if (camera.ride_track != 0) {
        const std::size_t next = station_key(keys) + 1;
        camera.ride_clock = (next < keys.size() ? keys[next].frame : CameraKey::kLast) - 1;
    }
}

Aim aim_along(const gte::Vector& sight) {
    return {gte::ratan2(-sight.y, length(level(sight))), bearing(sight), length(sight)};
}

bool update_ride_camera(Camera& camera, const TrainLine* line, const Position& player, const GameData& data) {
    // From further away than this, the view's numbers would not fit the GTE. [ours]
    constexpr std::int32_t kFarthest = 16384;
    if (line == nullptr || camera.ride_track == 0) {
        camera.ride_track = 0;
        return false;
    }
    const std::span<const CameraKey> keys = track_keys(data, camera.ride_track);
    if (keys.empty()) {
        return false;
    }
    const bool starting = camera.ride_clock == 0;
    const ActiveKey active = advance_clock(camera.ride_clock, keys, *line);
    if (starting || camera.ride_key != static_cast<std::int32_t>(active.index)) {
        camera.ride_from = {camera.view.to_map(camera.view.eye), camera.focus};
        camera.ride_shot = camera.ride_key < 0 ? camera.ride_from : camera.ride_shot;
        camera.ride_key = static_cast<std::int32_t>(active.index);
    }

    const CameraKey& key = keys[active.index];
    const RideShot own = shot_of(key, *line, player);
    if (key.blend == kTowardNextKey) {
        // After the last key the game would read whatever follows the track. We hold the last key. [ours]
        const CameraKey& next = keys[std::min(active.index + 1, keys.size() - 1)];
        camera.ride_shot = blended(own, shot_of(next, *line, player), active.part);
    } else if (key.blend == kHoldThisKey) {
        camera.ride_shot = own;
    } else if (key.blend == kTowardThisKey) {
        camera.ride_shot = blended(camera.ride_from, own, active.part);
    }

    const Aim aim = aim_along(camera.ride_shot.target - camera.ride_shot.eye);
    camera.focus = camera.ride_shot.target;
    camera.yaw = aim.yaw;
    camera.params.pitch = aim.pitch.signed_units();
    camera.params.offset_y = 0;
    camera.params.offset_z = -std::min(aim.distance, kFarthest);
    return true;
}

}  // namespace psx::world
