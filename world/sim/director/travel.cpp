#include "world/sim/director/travel.hpp"

#include "world/sim/camera/camera.hpp"
#include "world/sim/camera/docking_camera.hpp"
#include "world/sim/camera/retargeting.hpp"
#include "world/sim/camera/ride_camera.hpp"
#include "world/sim/camera/view_matrix.hpp"
#include "world/sim/director/parts.hpp"
#include "world/sim/objects/placing.hpp"
#include "world/sim/trains/trains.hpp"
#include "world/sim/vehicles/chocobo.hpp"
#include "world/sim/vehicles/chocobo_search.hpp"
#include "world/sim/vehicles/following.hpp"
#include "world/sim/vehicles/fuel.hpp"
#include "world/sim/vehicles/movement.hpp"
#include "world/sim/vehicles/ragnarok.hpp"
#include "world/sim/vehicles/steering.hpp"
#include "world/sim/vehicles/walker.hpp"

namespace psx::world {
namespace {

/// Builds the view, and starts to read the terrain that the view is about to need.
void update_view(State& state, Runtime& runtime) {
    state.camera.view = build_view(state.camera, state.player, state.context, runtime.data.tuning.motion);
    runtime.terrain(state).stream(state.camera.view.center);
}

void move_camera(State& state, Runtime& runtime, const Intent& intent, bool turning) {
    Camera& camera = state.camera;
    if (intent.toggles_camera) {
        camera.mode ^= 1;
        retarget_for_mode(camera);
    }
    if (update_ride_camera(camera, ridden_line(state), state.player.position, runtime.data)) {
        return;
    }
    const Position focus = follow_focus(camera.focus, state.player);
    camera.focus =
        holds_focus_altitude(state.context, state.docking) ? focus.at_altitude(camera.focus.altitude) : focus;
    // In these two, update_docking_camera() has the yaw and the rest.
    if (state.context != TravelState::kRagnarokTakesOff && state.context != TravelState::kRagnarokLands) {
        follow_yaw(camera, state.player, intent, turning);
        follow_pitch(camera, state.player, intent, runtime.terrain(state), runtime.data.tuning.motion,
                     runtime.data.scenery.extended);
    }
}

}  // namespace

gte::Vector steer_and_look(State& state, Runtime& runtime) {
    const MotionTuning& tuning = runtime.data.tuning.motion;
    const bool live = state.director.live();
    Player& player = state.player;
    Intent intent = live && state.context == TravelState::kFree ? read_intent(state.input) : Intent();
    Steering steering;
    if (const TrainLine* line = ridden_line(state)) {
        ride_along(player, *line);
    } else if (is_on_rails(state.context)) {
        // A script has set a ride's travel state, but there is no line to ride. [ours]
        state.context = TravelState::kFree;
    } else if (state.context == TravelState::kAutopilot && player.vehicle == vehicle::kRagnarok) {
        const bool cancel = live && state.input.pressed(button::kTriangle);
        const AutopilotFrame flown = fly_autopilot(player, state.autopilot, cancel, bearing_of(state.camera), tuning);
        intent = flown.intent;
        steering.wanted = flown.wanted;
    } else {
        steering =
            steer(player, intent, bearing_of(state.camera), is_out_of_fuel(player, state.context, state.save), tuning);
    }
    move_camera(state, runtime, intent, steering.turning);
    update_view(state, runtime);
    return steering.wanted;
}

std::optional<std::uint8_t> run_trains(State& state, Runtime& runtime) {
    const RailTraffic traffic = {state.player, state.context, (state.save.train_flags & kTrainsHeld) != 0};
    return advance_trains(state.trains, state.objects, traffic, {runtime.terrain(state), drawn_squares(state)},
                          runtime.data);
}

void run_chocobo(State& state, Runtime& runtime) {
    if (state.chocobo.phase != ChocoboRun::Phase::kIdle) {
        advance_path_search(state.chocobo, surroundings(state, runtime), drawn_squares(state));
        advance_chocobo_run(state.chocobo, state.objects, state.context, runtime.terrain(state), runtime.data);
    }
}

void update_objects(State& state, Runtime& runtime) {
    const PlacingInputs inputs = {state.camera.view, state.camera.params.projection, state.frame,
                                  objects_with_player(state)};
    place_objects(state.objects, inputs, runtime.terrain(state), runtime.data.tuning.motion);
}

void make_move(State& state, Runtime& runtime, const gte::Vector& wanted) {
    const Contact contact =
        move_player(state.player, state.save.world, {wanted, state.context, state.input}, surroundings(state, runtime));
    state.objects.touched = contact.touched;
    state.objects.nearby = contact.nearby;
}

void update_party(State& state, const GameData& data) {
    animate_walker(state.player, state.objects, generator_a(state, data), state.context, data);
    pose_party_objects(state.objects, state.player, state.context, state.chocobo);
    advance_trail(state.trail, state.objects, state.player, state.chocobo, data);
}

void reset_camera(State& state, Runtime& runtime) {
    snap_camera(state.camera, state.player, runtime.data.tuning.motion);
    update_view(state, runtime);
    // A ride's first key may blend from the chase camera's view.
    if (update_ride_camera(state.camera, ridden_line(state), state.player.position, runtime.data)) {
        update_view(state, runtime);
    }
}

}  // namespace psx::world
