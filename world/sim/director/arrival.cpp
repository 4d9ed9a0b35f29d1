#include "world/sim/director/arrival.hpp"

#include "world/sim/camera/ride_camera.hpp"
#include "world/sim/director/parts.hpp"
#include "world/sim/director/travel.hpp"
#include "world/sim/director/vehicle_changes.hpp"
#include "world/sim/objects/spawning.hpp"
#include "world/sim/vehicles/following.hpp"
#include "world/sim/vehicles/ragnarok.hpp"
#include "world/sim/vehicles/traits.hpp"

namespace psx::world {
namespace {

/// A car of the same model that the spawn script placed is that car: it has been moved since.
std::int8_t restore_car(Objects& objects, Runtime& runtime, std::uint8_t model, const SavedPose& pose) {
    std::int8_t index = 0;
    while (index < objects.count && (objects.table[index].model != model || objects.has_role(index))) {
        ++index;
    }
    index = index < objects.count ? index : add_object(objects, runtime.data, runtime.reporter, model);
    if (Instance* car = objects.at(index)) {
        park(*car, pose);
    }
    return index;
}

void restore_cars(State& state, Runtime& runtime, bool driving) {
    WorldBlock& block = state.save.world;
    const std::uint8_t code = state.player.vehicle;
    if (driving && vehicle_of_model(block.car_model) != code) {
        block.car_model = model_of_vehicle(code).value_or(
            is_model_of(VehicleClass::kCar, block.car_model) ? block.car_model : model::kCar);
    }
    if (is_model_of(VehicleClass::kCar, block.car_model)) {
        state.objects.index_of(Role::kCar) = restore_car(state.objects, runtime, block.car_model, block.car);
    }
    if (is_model_of(VehicleClass::kCar, block.second_car_model)) {
        restore_car(state.objects, runtime, block.second_car_model, block.second_car);
    }
}

/// The spawn script need not list what the player arrives in.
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
    if (Instance* ship = state.objects.in(Role::kRagnarok); ship != nullptr && code != vehicle::kRagnarok) {
        ship->clip_time = kWingsFolded;
    }
}

void find_ground(State& state, Runtime& runtime) {
    Player& player = state.player;
    const Terrain terrain = runtime.terrain(state);
    const bool flies = traits_of(player.vehicle_class()).flies;
    const std::optional<Ground> found =
        flies ? terrain.top_ground_at(player.position) : terrain.nearest_ground_at(player.position);
    if (!found) {
        PartReporter{runtime.reporter, GameFile::kWmx, player.position.square().segment()}.warn(
            0, "there is no ground where the player arrives");
        return;
    }
    player.ground = *found;
    std::int32_t altitude = player.position.altitude;
    if (player.vehicle == vehicle::kRagnarok) {
        altitude = ragnarok_altitude(altitude, *found);
    } else if (player.vehicle == vehicle::kGarden) {
        altitude = ground::is_deep_water(found->type) ? altitude : std::min(altitude, found->altitude);
    } else if (!is_on_rails(state.context) && (player.vehicle != vehicle::kChocobo || !ground::is_water(found->type))) {
        altitude = found->floor();
    }
    player.position = player.position.at_altitude(altitude);
}

SavedPose saved_pose(const Position& position, Angle heading) {
    return {position.x, position.y, static_cast<std::int16_t>(position.altitude),
            static_cast<std::uint16_t>(heading.units())};
}

}  // namespace

Arrival saved_arrival(const WorldBlock& block, std::uint8_t vehicle) {
    const VehicleClass kind = class_of(vehicle);
    const SavedPose& pose = kind == VehicleClass::kRagnarok ? block.ragnarok
                            : kind == VehicleClass::kGarden ? block.garden
                            : kind == VehicleClass::kCar    ? block.car
                                                            : block.party;
    return {Position::at(pose.x, pose.y, pose.altitude), Angle(pose.heading), Angle(block.camera_yaw), vehicle};
}

void arrive(State& state, Runtime& runtime, const Arrival& arrival) {
    Player& player = state.player;
    player = {.position = Position::at(arrival.position.x, arrival.position.y, arrival.position.altitude),
              .heading = arrival.heading,
              .vehicle = arrival.vehicle,
              .walker = class_of(arrival.vehicle) == VehicleClass::kFoot ? arrival.vehicle : vehicle::kFoot};
    state.camera = {.yaw = arrival.camera_yaw, .mode = static_cast<std::uint8_t>(state.save.world.camera_mode & 1)};
    state.docking = {};
    state.chocobo = {};

    state.context = start_lines(state.trains, {arrival.vehicle, arrival.entry, arrival.destination},
                                state.save.train_flags, runtime.data, runtime.reporter);
    if (const TrainLine* line = ridden_line(state)) {
        ride_along(player, *line);
        start_ride_camera(state.camera, generator_a(state, runtime.data), runtime.data, arrival.entry);
    }
    const VehicleClass kind = player.vehicle_class();
    if (!is_on_rails(state.context) && (kind == VehicleClass::kTrain || kind == VehicleClass::kBoat)) {
        player.vehicle = player.walker;
    }
    add_missing_roles(state, runtime);
    restore_cars(state, runtime, kind == VehicleClass::kCar && !is_on_rails(state.context));
    for (TrainLine& line : state.trains.lines) {
        add_bodies(line, state.objects, player.vehicle, runtime.data, runtime.reporter);
        pose_bodies(state.objects, line, {runtime.terrain(state), drawn_squares(state)}, runtime.data.tuning.motion);
    }

    find_ground(state, runtime);
    pose_party_objects(state.objects, state.player, state.context, state.chocobo);
    state.trail = {};
    state.trail.poses.fill({player.position, player.heading});
    reset_camera(state, runtime);
    change_music(state, runtime.events);
}

void save_poses(State& state) {
    WorldBlock& block = state.save.world;
    pose_party_objects(state.objects, state.player, state.context, state.chocobo);
    const auto save = [&](Role role, SavedPose& pose) {
        if (const Instance* instance = state.objects.in(role)) {
            pose = saved_pose(instance->position(), instance->heading());
        }
    };
    block.party = saved_pose(state.player.position, state.player.heading);
    save(Role::kRagnarok, block.ragnarok);
    save(Role::kGarden, block.garden);
    save(Role::kCar, block.car);
    if (const Instance* car = state.objects.in(Role::kCar)) {
        block.car_model = car->model;
    }
    block.camera_yaw = static_cast<std::uint16_t>(state.camera.yaw.units());
    block.camera_mode = state.camera.mode;
}

}  // namespace psx::world
