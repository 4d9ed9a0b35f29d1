// Adapters for the camera.
#include "tests/world/routines/checker/logic/case_world.hpp"
#include "world/sim/camera/camera.hpp"
#include "world/sim/camera/retargeting.hpp"
#include "world/sim/camera/ride_camera.hpp"
#include "world/sim/camera/view_matrix.hpp"

namespace psx::routines {
namespace {

using namespace world;

/// The six inputs that give the game's camera tables.
MotionTuning next_camera_tables(Inputs& in) {
    MotionTuning tuning;
    tuning.camera_pitch = in.next<std::int16_t>();
    tuning.overhead_camera_pitch = in.next<std::int16_t>();
    const auto y = in.next<std::int16_t>();
    tuning.camera_offset = {0, y, in.next<std::int16_t>()};
    tuning.garden_camera_offset = {0, y, in.next<std::int16_t>()};
    tuning.ragnarok_camera_offset = {0, y, in.next<std::int16_t>()};
    return tuning;
}

Numbers run_lens(Inputs& in) {
    const MotionTuning tuning = next_camera_tables(in);
    const auto code = in.next<std::uint8_t>();
    const auto mode = in.next<std::uint8_t>();
    const CameraParams params = camera_params_for(class_of(code), mode, in.next(), tuning);
    return results(params.pitch, params.offset_y, params.offset_z, params.projection, params.curvature);
}

Numbers run_retarget(Inputs& in) {
    const MotionTuning tuning = next_camera_tables(in);
    const bool changes_mode = in.next<bool>();
    Player player = {.vehicle = in.next<std::uint8_t>()};
    Camera camera = {.mode = in.next<std::uint8_t>()};
    player.ground.altitude = in.next();
    camera.params = {in.next(), in.next(), in.next(), in.next(), in.next()};
    player.velocity = in.next();
    (changes_mode ? retarget_for_mode : retarget_for_vehicle)(camera);
    advance_retargeting(camera, player, tuning);
    const CameraParams& params = camera.params;
    return results(params.pitch, params.offset_y, params.offset_z, params.projection, params.curvature,
                   player.velocity);
}

Numbers run_focus(Inputs& in) {
    Player player = {.vehicle = in.next<std::uint8_t>()};
    const Position before = next_position(in);
    player.position = next_position(in);
    const Position focus = follow_focus(before, player);
    const gte::Vector local = view_focus(focus, player);
    return results(focus.x, focus.y, focus.altitude, local.x, local.y, local.z);
}

Numbers run_view(Inputs& in) {
    Player player = {.vehicle = in.next<std::uint8_t>()};
    const auto context = in.next<TravelState>();
    Camera camera = {.mode = in.next<std::uint8_t>()};
    player.position = next_map_point(in);
    player.heading = next_angle(in);
    camera.yaw = next_angle(in);
    camera.params = {in.next(), in.next(), in.next()};
    camera.focus = player.position.square().corner() + next_vector(in);
    MotionTuning tuning;
    tuning.look_ahead = {0, 0, in.next<std::int16_t>()};
    const View view = build_view(camera, player, context, tuning);
    return results(view.translation.x, view.translation.y, view.translation.z, view.center.x, view.center.y);
}

Numbers run_look_at(Inputs& in) {
    const gte::Vector eye = next_vector(in);
    const Aim aim = aim_along(next_vector(in) - eye);
    return results(aim.pitch.units(), aim.yaw.units(), aim.distance);
}

Numbers run_ride_keys(Inputs& in) {
    // Offset 0 means no track, so the keys follow one word.
    struct {
        std::uint32_t unused = 0;
        std::array<CameraKey, 4> keys{};
    } section;
    for (CameraKey& key : section.keys) {
        key = {.frame = in.next<std::int16_t>(), .blend = in.next<std::uint8_t>(), .eye = {in.next(), 0, 0}};
    }
    CaseWorld world;
    world.data.sections[static_cast<std::size_t>(Section::kRideCameras)] = {
        reinterpret_cast<const std::uint8_t*>(&section), sizeof section};
    Camera camera = {.ride_track = sizeof section.unused, .ride_clock = in.next<std::int16_t>()};
    // The cars stand at the map's center, so that a key's eye is its offset.
    const TrainLine line = {.rail = 0, .at_stop = in.next<bool>(), .stops = 1, .car_count = TrainLine::kTrainCars};
    update_ride_camera(camera, &line, {}, world.data);
    return results(camera.ride_shot.eye.x, camera.ride_clock);
}

const Registration kCameraRoutines = {{"lens", run_lens}, {"retarget", run_retarget}, {"focus", run_focus},
                                      {"view", run_view}, {"look_at", run_look_at},   {"ride_keys", run_ride_keys}};

}  // namespace
}  // namespace psx::routines
