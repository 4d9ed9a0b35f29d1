#include "world/sim/director/arrival.hpp"

#include "world/sim/camera/ride_camera.hpp"
#include "world/sim/core/reporting.hpp"
#include "world/sim/director/parts.hpp"
#include "world/sim/director/saved_poses.hpp"
#include "world/sim/director/travel.hpp"
#include "world/sim/director/vehicle_changes.hpp"
#include "world/sim/encounters/cactuar.hpp"
#include "world/sim/objects/field_requests.hpp"
#include "world/sim/objects/spawning.hpp"
#include "world/sim/vehicles/following.hpp"
#include "world/sim/vehicles/probing.hpp"
#include "world/sim/vehicles/ragnarok.hpp"

namespace psx::world {
namespace {

/// The spawn script need not list what the player arrives in. [ours]
void add_missing_roles(State& state, Runtime& runtime) {
    const auto need = [&](Role role, std::uint8_t model, bool needed) {
        if (needed && state.objects.index_of(role) == kNoObject) {
            state.objects.index_of(role) = add_object(state.objects, runtime.data, runtime.reporter, model);
        }
    };
    const std::uint8_t code = state.player.vehicle;
    need(Role::kLeader, model_of_vehicle(state.player.walker).value_or(model::kLeader), true);
    need(Role::kChocobo, model::kChocobo, code == vehicle::kChocobo);
    need(Role::kRagnarok, model::kRagnarok, code == vehicle::kRagnarok);
    need(Role::kGarden, model::kGarden, code == vehicle::kGarden);
    need(Role::kGardenRing, model::kGardenRing, code == vehicle::kGarden);
    need(Role::kCar, model_of_vehicle(code).value_or(model::kCar), class_of(code) == VehicleClass::kCar);
    if (Instance* ship = state.objects.in(Role::kRagnarok); ship != nullptr && code != vehicle::kRagnarok) {
        ship->clip_time = kWingsFolded;
    }
}

/// Puts a flier over the highest triangle at its position, and anything else on the floor nearest to its altitude.
void put_on_floor(Player& player, const Terrain& terrain) {
    const bool flies = traits_of(player.vehicle_class()).flies;
    const std::optional<Ground> found =
        flies ? terrain.top_ground_at(player.position) : terrain.nearest_ground_at(player.position);
    if (!found) {
        return;
    }
    player.ground = *found;
    std::int32_t altitude = player.position.altitude;
    if (player.vehicle == vehicle::kRagnarok) {
        altitude = ragnarok_altitude(altitude, *found);
    } else if (player.vehicle == vehicle::kGarden) {
        altitude = ground::is_deep_water(found->type) ? altitude : std::min(altitude, found->altitude);
    } else if (player.vehicle != vehicle::kChocobo || !ground::is_water(found->type)) {
        altitude = found->floor();
    }
    player.position = player.position.at_altitude(altitude);
}

/// The player's first triangle is the first in the file's order. [decomp: func_8009C1A4]
void find_first_ground(State& state, Runtime& runtime, bool finds_floor) {
    Player& player = state.player;
    const Terrain terrain = runtime.terrain(state);
    const std::optional<Ground> first = terrain.ground_at(player.position);
    if (!first) {
        PartReporter{runtime.reporter, GameFile::kWmx, player.position.square().segment()}.warn(
            0, "there is no ground where the player arrives");
        return;
    }
    player.ground = *first;
    if (!is_on_rails(state.context)) {
        (finds_floor ? put_on_floor : rescue_stranded_player)(player, terrain);
    }
}

void start_trains(State& state, Runtime& runtime, const Arrival& arrival) {
    Player& player = state.player;
    state.context = start_lines(state.trains, {arrival.vehicle, arrival.entry, arrival.destination},
                                state.save.train_flags, runtime.data, runtime.reporter);
    if (const TrainLine* line = ridden_line(state)) {
        ride_along(player, *line);
        start_ride_camera(state.camera, generator_a(state, runtime.data), runtime.data, arrival.entry);
    } else if (is_train(player.vehicle) || player.vehicle_class() == VehicleClass::kBoat) {
        // With no rail to run on, the party walks. [ours]
        player.vehicle = player.walker;
    }
}

}  // namespace

Arrival saved_arrival(const WorldBlock& block, std::uint8_t vehicle) {
    // The save has no pose for a train or a boat, so those start at the party's. [ours]
    const SavedPose* own = pose_of_class(block, class_of(vehicle));
    const SavedPose& pose = own != nullptr ? *own : block.party;
    const bool keeps_mode = class_of(vehicle) != VehicleClass::kOther;
    return {.position = Position::at(pose.x, pose.y, pose.altitude),
            .heading = Angle(pose.heading),
            .camera_yaw = Angle(block.camera_yaw),
            .vehicle = vehicle,
            .camera_mode = static_cast<std::uint8_t>(keeps_mode ? block.camera_mode & 1 : 0)};
}

Arrival arrival_of(const Start& start, const GameData& data, Reporter& reporter) {
    constexpr std::int32_t kHeadingScale = Angle::kTurn / 256;
    const WorldBlock& block = start.save.world;
    const bool from_field = start.mode == EntryMode::kFromField;
    Arrival arrival = saved_arrival(block, start.vehicle != kNone ? start.vehicle : block.transfer.vehicle);
    arrival.brings_vehicle = from_field || start.vehicle != kNone;
    if (start.placed) {
        arrival.position = Position::at(start.position.x, start.position.y, start.position.altitude);
        arrival.heading = start.heading;
        arrival.camera_yaw = start.heading;
        arrival.finds_floor = true;
        return arrival;
    }
    if (!from_field || start.landing == kSavedPlace) {
        return arrival;
    }
    arrival.entry = start.landing;
    arrival.destination = start.destination;
    arrival.camera_mode = 0;
    if (start.landing < data.landing_points.size()) {
        const LandingPoint& point = data.landing_points[start.landing];
        arrival.position = Position::at(point.x, point.y, point.altitude);
        arrival.camera_yaw = Angle(point.camera_yaw * kHeadingScale);
        arrival.heading = Angle(point.heading * kHeadingScale);
    } else if (!is_train(arrival.vehicle) && start.destination == kNone) {
        section_reporter(reporter, Section::kLandingPoints)
            .warn(start.landing * sizeof(LandingPoint), "a field names a landing point that is missing");
    }
    return arrival;
}

void add_unscripted_objects(State& state, Runtime& runtime, const Arrival& arrival) {
    const auto brought = arrival.brings_vehicle ? std::optional(arrival.vehicle) : std::nullopt;
    add_party_car(state.objects, state.save.world, brought, runtime.data, runtime.reporter);
    add_cactuar(state.director.encounters, state.objects, state.save.owns_cactuar, runtime.data, runtime.reporter);
}

void arrive(State& state, Runtime& runtime, const Arrival& arrival) {
    Player& player = state.player;
    player = {.position = arrival.position,
              .heading = arrival.heading,
              .vehicle = arrival.vehicle,
              .walker = class_of(arrival.vehicle) == VehicleClass::kFoot ? arrival.vehicle : vehicle::kFoot};
    state.camera = {.yaw = arrival.camera_yaw, .mode = arrival.camera_mode};
    state.docking = {};
    state.chocobo = {};

    start_trains(state, runtime, arrival);
    add_unscripted_objects(state, runtime, arrival);
    add_missing_roles(state, runtime);
    move_requested_objects(state.objects, state.save, runtime.data, runtime.reporter);
    find_first_ground(state, runtime, arrival.finds_floor);
    pose_party_objects(state.objects, player, state.context, state.chocobo);
    state.trail = {};
    state.trail.poses.fill({player.position, player.heading});
    reset_camera(state, runtime);

    for (TrainLine& line : state.trains.lines) {
        add_bodies(line, state.objects, player.vehicle, runtime.data, runtime.reporter);
        pose_bodies(state.objects, line, {runtime.terrain(state), drawn_squares(state)}, runtime.data.tuning.motion);
    }
    change_music(state, runtime.events);
}

void rescue_stranded_player(Player& player, const Terrain& terrain) {
    if (!find_new_ground(terrain, player, player.position)) {
        put_on_floor(player, terrain);
    }
}

}  // namespace psx::world
