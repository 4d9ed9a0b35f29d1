#include "world/sim/camera/camera.hpp"

#include "world/sim/vehicles/traits.hpp"

namespace psx::world {
namespace {

/// How far above the player the camera looks. [decomp: func_800AC468]
constexpr std::int32_t kFocusHeight = 256;
/// The yaw rate counts eighths of an angle unit a frame. These are its change in a frame, and its limit. [klavierworks]
constexpr std::int32_t kYawPush = 8, kMaxYawRate = 128;

constexpr std::int32_t decayed(std::int32_t rate) { return (3 * rate) >> 2; }
constexpr std::int32_t released(std::int32_t rate) { return magnitude(rate) < kYawPush ? 0 : decayed(rate); }

/// The yaw rate behind a moving walker. The camera leaves a walker alone who runs straight away from it or toward it.
constexpr std::int32_t walker_yaw_rate(std::int32_t rate, std::int32_t lag) {
    constexpr std::int32_t kNearlyBehind = 128, kNearlyFacing = 1920;
    if (magnitude(lag) < kNearlyBehind) {
        return decayed(rate);
    }
    return magnitude(lag) > kNearlyFacing ? rate >> 1 : rate + (lag > 0 ? kYawPush : -kYawPush);
}

/// Whether the ground is above the line from the player's chest to the eye. Points off the drawn terrain hide nothing.
/// The game finds this out while it draws the terrain, by a test that is not known. [ours]
bool terrain_hides_player(const View& view, const Player& player, const Terrain& terrain) {
    constexpr std::int32_t kChestHeight = 130, kFirstGap = 200, kGapGrowth = 8;
    const SquareBox drawn = SquareBox::around(view.center, kDrawReach);
    // The Garden and a chocobo float partly under the water, which must not count as hiding them.
    const std::int32_t sunk =
        player.ground.is_forest() ? 0 : std::max(player.position.altitude - player.ground.altitude, 0);
    const Position chest = player.position + gte::Vector{0, -kChestHeight - sunk, 0};
    const gte::Vector line = view.to_map(view.eye) - chest;
    const std::int32_t whole = length(line);
    // The line is tried at points that lie closest together near the player, where a low ridge is enough to hide it.
    for (std::int32_t distance = kFirstGap, gap = 0; distance < whole; distance += gap) {
        gap = kFirstGap + distance / kGapGrowth;
        const std::int32_t part = distance * 256 / whole;
        // A crest between two points is higher than the ground at either, so each point is lowered to allow for that.
        const Position point =
            chest + gte::Vector{line.x * part >> 8, (line.y * part >> 8) + gap / 3, line.z * part >> 8};
        if (!drawn.contains(point.square()) || terrain.block(point.square()).top >= point.altitude) {
            continue;
        }
        if (const std::optional<Ground> ground = terrain.top_ground_at(point);
            ground && ground->altitude < point.altitude) {
            return true;
        }
    }
    return false;
}

/// Raises the camera to look over a forest or over what hides the player. The camera comes down again only once the
/// player does something. [klavierworks]
void look_over_terrain(Camera& camera, const Player& player, const Intent& intent, const MotionTuning& tuning) {
    constexpr std::int32_t kRise = 6, kFall = 4, kStayUp = 60;
    const bool hidden = camera.player_hidden;
    const std::int32_t activity =
        (player.moved != 0 ? 2 : 0) + (intent.throttle != 0 ? 2 : 0) + (intent.steer != 0 ? 10 : 0);
    camera.raised_timer = hidden ? kStayUp : std::max(camera.raised_timer - activity, 0);
    if (hidden || (traits_of(player.vehicle_class()).walks() && player.ground.is_forest())) {
        camera.params.pitch = approach(camera.params.pitch, tuning.overhead_camera_pitch, kRise);
    } else if (camera.raised_timer == 0) {
        camera.params.pitch = approach(camera.params.pitch, tuning.camera_pitch, kFall);
    }
}

}  // namespace

CameraParams camera_params_for(VehicleClass vehicle, std::uint8_t mode, std::int32_t altitude,
                               const MotionTuning& tuning) {
    constexpr std::int32_t kNormal = 1024, kWide = 640, kGroundCurvature = 5216, kFlightCurvature = 6144;
    if (vehicle == VehicleClass::kRagnarok) {
        const gte::ShortVector& offset = tuning.ragnarok_camera_offset;
        constexpr std::int32_t kAltitudePerUnit = 24, kPitchAtSeaLevel = -256;
        return {kPitchAtSeaLevel - altitude / kAltitudePerUnit, offset.y, offset.z, kNormal, kFlightCurvature};
    }
    const gte::ShortVector& offset =
        vehicle == VehicleClass::kGarden ? tuning.garden_camera_offset : tuning.camera_offset;
    const bool overhead = mode != 0 && traits_of(vehicle).walks();
    return {overhead ? tuning.overhead_camera_pitch : tuning.camera_pitch, offset.y, offset.z,
            overhead ? kWide : kNormal, kGroundCurvature};
}

Position follow_focus(const Position& focus, const Player& player) {
    const Position& to = player.position;
    const gte::Vector behind = focus - to;
    // The halves round down on the map's axes, where y is minus z.
    return Position::at(to.x + (behind.x >> 1), to.y + (-behind.z >> 1),
                        (3 * focus.altitude + to.altitude - kFocusHeight) >> 2);
}

void follow_yaw(Camera& camera, const Player& player, const Intent& intent, bool turning) {
    const bool walks = traits_of(player.vehicle_class()).walks();
    const std::int32_t lag = gte::turn(player.heading, camera.yaw);
    std::int32_t& rate = camera.yaw_rate;
    if (!walks && camera.mode == 0) {
        constexpr std::int32_t kInLine = 64, kEase = 2;
        rate = std::clamp(rate + (magnitude(lag) >= kInLine ? kYawPush : -kEase), 0,
                          std::min(magnitude(lag >> 1), kMaxYawRate));
        camera.yaw += lag > 0 ? rate >> 3 : -(rate >> 3);
        return;
    }
    const bool idle = intent.right == 0 && intent.ahead == 0;
    if (intent.look != 0) {
        rate += kYawPush * intent.look;
    } else {
        rate = !walks || idle || intent.holds_camera || turning ? released(rate) : walker_yaw_rate(rate, lag);
    }
    rate = std::clamp(rate, -kMaxYawRate, kMaxYawRate);
    camera.yaw += rate >> 3;
}

void snap_camera(Camera& camera, const Player& player, const MotionTuning& tuning) {
    camera.focus = player.position + gte::Vector{0, -kFocusHeight, 0};
    camera.params = camera_params_for(player.vehicle_class(), camera.mode, player.position.altitude, tuning);
}

void follow_pitch(Camera& camera, const Player& player, const Intent& intent, const Terrain& terrain,
                  const MotionTuning& tuning, bool keeps_land_in_view) {
    constexpr std::int32_t kFlightPitchRate = 32;
    const bool flies = player.vehicle == vehicle::kRagnarok;
    const bool overhead = camera.mode != 0 && traits_of(player.vehicle_class()).walks();
    camera.player_hidden = !flies && !overhead && terrain_hides_player(camera.view, player, terrain);
    if (camera.retargeting || overhead) {
        return;
    }
    if (flies) {
        // Above this altitude, the camera tilts back down, twice as fast as the game's would tilt up.
        // Up to here it looks high enough to show a sun or a moon.
        constexpr std::int32_t kTurningAltitude = -2624;
        const std::int32_t altitude = player.position.altitude;
        const bool turns_back = keeps_land_in_view && altitude < kTurningAltitude;
        const CameraParams goal =
            camera_params_for(VehicleClass::kRagnarok, camera.mode,
                              turns_back ? kTurningAltitude + (kTurningAltitude - altitude) * 2 : altitude, tuning);
        camera.params.pitch = approach(camera.params.pitch, goal.pitch, kFlightPitchRate);
    } else {
        look_over_terrain(camera, player, intent, tuning);
    }
}

}  // namespace psx::world
