#include "world/sim/camera/camera.hpp"

#include "world/sim/vehicles/traits.hpp"

namespace psx::world {
namespace {

constexpr std::int32_t kFocusHeight = 256;
constexpr std::int32_t kYawPush = 8, kMaxYawRate = 128;

constexpr std::int32_t decayed(std::int32_t rate) { return (3 * rate) >> 2; }
constexpr std::int32_t released(std::int32_t rate) { return magnitude(rate) < kYawPush ? 0 : decayed(rate); }

constexpr std::int32_t walker_yaw_rate(std::int32_t rate, std::int32_t lag) {
    constexpr std::int32_t kNearlyBehind = 128, kNearlyFacing = 1920;
    if (magnitude(lag) < kNearlyBehind) {
        return decayed(rate);
    }
    return magnitude(lag) > kNearlyFacing ? rate >> 1 : rate + (lag > 0 ? kYawPush : -kYawPush);
}

/// Whether the ground is above the line from the eye to the focus. Points off the drawn terrain hide nothing.
bool terrain_hides_player(const State& state, const Terrain& terrain) {
    constexpr std::int32_t kPoints = 8, kLeftOut = 256;
    const View& view = state.camera.view;
    const SquareBox drawn = SquareBox::around(view.center, kDrawReach);
    const Position target = state.player.position + gte::Vector{0, -kFocusHeight, 0};
    const gte::Vector line = view.to_map(view.eye) - target;
    const std::int32_t whole = std::max(length(line), kLeftOut);
    for (std::int32_t i = 0; i < kPoints; ++i) {
        const std::int32_t part = (kLeftOut + (whole - kLeftOut) * i / kPoints) * 256 / whole;
        const Position point = target + gte::Vector{line.x * part >> 8, line.y * part >> 8, line.z * part >> 8};
        const std::optional<Ground> ground =
            drawn.contains(point.square()) ? terrain.top_ground_at(point) : std::nullopt;
        if (ground && ground->altitude < point.altitude) {
            return true;
        }
    }
    return false;
}

/// Rises to look over what hides the player, and comes down again only once the player does something.
void look_over_terrain(State& state, Runtime& runtime, const Intent& intent) {
    constexpr std::int32_t kRise = 6, kFall = 4, kStayUp = 60;
    const MotionTuning& choices = runtime.data.tuning.motion;
    Camera& camera = state.camera;
    const Player& player = state.player;
    const bool hidden = terrain_hides_player(state, runtime.terrain(state));
    const std::int32_t activity =
        (player.moved != 0 ? 2 : 0) + (intent.throttle != 0 ? 2 : 0) + (intent.steer != 0 ? 10 : 0);
    camera.raised_timer = hidden ? kStayUp : std::max(camera.raised_timer - activity, 0);
    if (hidden || (traits_of(player.vehicle_class()).walks() && player.ground.is_forest())) {
        camera.lens.pitch = approach(camera.lens.pitch, choices.overhead_camera_pitch, kRise);
    } else if (camera.raised_timer == 0) {
        camera.lens.pitch = approach(camera.lens.pitch, choices.camera_pitch, kFall);
    }
}

void follow_lens(State& state, Runtime& runtime, const Intent& intent) {
    constexpr Lens kRates = {.pitch = 16, .offset_y = 512, .offset_z = 512, .projection = 8, .curvature = 128};
    constexpr std::int32_t kFlightPitchRate = 32;
    Camera& camera = state.camera;
    const Player& player = state.player;
    const std::int32_t altitude = camera.retargeting ? player.ground.altitude : player.position.altitude;
    const Lens goal = lens_for(player.vehicle_class(), camera.mode, altitude, runtime.data.tuning.motion);
    Lens& lens = camera.lens;
    lens.offset_y = approach(lens.offset_y, goal.offset_y, kRates.offset_y);
    lens.offset_z = approach(lens.offset_z, goal.offset_z, kRates.offset_z);
    lens.projection = approach(lens.projection, goal.projection, kRates.projection);
    lens.curvature = approach(lens.curvature, goal.curvature, kRates.curvature);
    if (camera.retargeting) {
        lens.pitch = approach(lens.pitch, goal.pitch, kRates.pitch);
        camera.retargeting = lens.pitch != goal.pitch;
    } else if (player.vehicle == vehicle::kRagnarok) {
        lens.pitch = approach(lens.pitch, goal.pitch, kFlightPitchRate);
    } else if (camera.mode == 0 || !traits_of(player.vehicle_class()).walks()) {
        look_over_terrain(state, runtime, intent);
    }
}

void finish_view(State& state, Runtime& runtime) {
    state.camera.view = build_view(state.camera, state.player, state.context, runtime.data.tuning.motion);
    runtime.terrain(state).stream(state.camera.view.center);
}

}  // namespace

Lens lens_for(VehicleClass vehicle, std::uint8_t mode, std::int32_t altitude, const MotionTuning& choices) {
    constexpr std::int32_t kNormal = 1024, kWide = 640, kGroundCurvature = 5216, kFlightCurvature = 6144;
    if (vehicle == VehicleClass::kRagnarok) {
        const gte::ShortVector& offset = choices.ragnarok_camera_offset;
        return {-altitude / 24 - 256, offset.y, offset.z, kNormal, kFlightCurvature};
    }
    const gte::ShortVector& offset =
        vehicle == VehicleClass::kGarden ? choices.garden_camera_offset : choices.camera_offset;
    const bool overhead = mode != 0 && traits_of(vehicle).walks();
    return {overhead ? choices.overhead_camera_pitch : choices.camera_pitch, offset.y, offset.z,
            overhead ? kWide : kNormal, kGroundCurvature};
}

Position follow_focus(const Position& focus, const Player& player) {
    constexpr std::int32_t kGardenLowest = -128;
    const Position& to = player.position;
    const gte::Vector behind = focus - to;
    const std::int32_t altitude =
        player.vehicle == vehicle::kGarden ? std::min(to.altitude, kGardenLowest) : to.altitude;
    return Position::at(to.x + (behind.x >> 1), to.y + (-behind.z >> 1),
                        (3 * focus.altitude + altitude - kFocusHeight) >> 2);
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

void reset_camera(State& state, Runtime& runtime) {
    Camera& camera = state.camera;
    const Player& player = state.player;
    camera.focus = player.position + gte::Vector{0, -kFocusHeight, 0};
    camera.lens = lens_for(player.vehicle_class(), camera.mode, player.position.altitude, runtime.data.tuning.motion);
    film_ride(state, runtime.data);
    finish_view(state, runtime);
}

void move_camera(State& state, Runtime& runtime, const Intent& intent, bool turning) {
    constexpr std::uint8_t kFrozenFrames = 40;
    Camera& camera = state.camera;
    if (intent.toggles_camera) {
        camera.mode ^= 1;
        camera.retargeting = true;
    }
    if (!film_ride(state, runtime.data)) {
        const bool taking_off = state.context == TravelState::kRagnarokTakesOff;
        const Position focus = follow_focus(camera.focus, state.player);
        camera.focus =
            taking_off && state.docking.frame <= kFrozenFrames ? focus.at_altitude(camera.focus.altitude) : focus;
        if (!taking_off && state.context != TravelState::kRagnarokLands) {
            follow_yaw(camera, state.player, intent, turning);
            follow_lens(state, runtime, intent);
        }
    }
    finish_view(state, runtime);
}

}  // namespace psx::world
