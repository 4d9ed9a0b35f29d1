#include "world/sim/vehicles/boarding.hpp"

#include "world/sim/vehicles/following.hpp"
#include "world/sim/vehicles/traits.hpp"

namespace psx::world {
namespace {

/// The spot at its own altitude, if the ground there lets `placed` stand beside the player's vehicle. A probe that
/// finds no triangle passes, as in the game. At the center the game would then read an unset altitude, so we fail
/// [ours].
std::optional<Position> spot_on_ground(const Player& player, const Terrain& terrain, const VehicleTraits& placed,
                                       const Position& spot) {
    const VehicleTraits& left = traits_of(player.vehicle_class());
    for (const Position& point : placed.probes_at(spot)) {
        const std::optional<Ground> found = terrain.ground_at(point, player.recent);
        if (found && (!placed.may_enter(*found) || !left.may_park(*found) ||
                      magnitude(found->altitude - player.ground.altitude) >= kMaxStep)) {
            return std::nullopt;
        }
    }
    const std::optional<Ground> center = terrain.ground_at(spot, player.recent);
    return center ? std::optional(spot.at_altitude(center->altitude)) : std::nullopt;
}

}  // namespace

std::optional<Boarding> find_boarding(const Player& player, const Surroundings& around) {
    const Objects& objects = around.obstacles.objects;
    const Instance* nearby = objects.at(objects.nearby);
    const std::optional<std::uint8_t> code = nearby != nullptr ? vehicle_of_model(nearby->model) : std::nullopt;
    if (!code) {
        return std::nullopt;
    }
    const VehicleClass kind = class_of(*code);
    const VehicleTraits& traits = traits_of(kind);
    const bool drivable = kind == VehicleClass::kCar || (traits.flies && objects.has_role(objects.nearby));
    if (!drivable || magnitude(nearby->altitude - player.ground.floor()) >= kMaxStep ||
        !traits.may_park(player.ground)) {
        return std::nullopt;
    }

    // The Garden's ring turns, so the player takes the heading of the Garden's body.
    const bool by_ring = objects.nearby == objects.index_of(Role::kGardenRing) && objects.in(Role::kGarden) != nullptr;
    const std::int8_t object = by_ring ? objects.index_of(Role::kGarden) : objects.nearby;
    const Position place = objects.table[object].position();

    // The vehicle's own parts are not in its way, but a car that the party has parked before can be.
    Obstacles others = around.obstacles;
    others.ignored = party_objects(objects, kind == VehicleClass::kCar ? VehicleClass::kFoot : kind);
    others.ignored.add(objects.nearby);
    const Body body = body_of_model(model_of_vehicle(*code).value_or(nearby->model), place,
                                    objects.table[object].heading(), others.footprints);
    if (first_obstacle(others, body) != kNoObject) {
        return std::nullopt;
    }
    // A vehicle that stands where it may not drive could never be moved or left again. [ours]
    const std::optional<Ground> ground = around.terrain.nearest_ground_at(place);
    if (!ground || !traits.may_enter(*ground)) {
        return std::nullopt;
    }
    return Boarding{*code, object, *ground};
}

void board(Player& player, Objects& objects, const Boarding& boarding) {
    const Instance& boarded = objects.table[boarding.object];
    player.walker = player.vehicle;
    player.vehicle = boarding.code;
    player.position = boarded.position();
    player.heading = boarded.heading();
    player.ground = boarding.ground;
    player.velocity = 0;
    if (player.vehicle_class() == VehicleClass::kCar) {
        objects.index_of(Role::kCar) = boarding.object;
    }
}

DismountSearch find_dismount_spot(const Player& player, const Surroundings& around, std::uint8_t placed,
                                  std::int32_t distance) {
    constexpr std::int32_t kDirections = 8;
    DismountSearch search;
    if (!traits_of(player.vehicle_class()).may_park(player.ground)) {
        return search;
    }
    const std::uint8_t model = model_of_vehicle(placed).value_or(model::kLeader);
    for (std::int32_t k = 0; k < kDirections; ++k) {
        const Angle direction = player.heading + Angle::kQuarterTurn + k * (Angle::kTurn / kDirections);
        const std::optional<Position> spot = spot_on_ground(player, around.terrain, traits_of(class_of(placed)),
                                                            player.position + polar(direction, distance));
        if (!spot) {
            continue;
        }
        const std::int8_t obstacle =
            first_obstacle(around.obstacles, body_of_model(model, *spot, player.heading, around.obstacles.footprints));
        if (obstacle == kNoObject) {
            search.spot = spot;
            break;
        }
        search.last_obstacle = obstacle;
    }
    return search;
}

std::optional<Position> find_step_off(const Player& player, const Surroundings& around) {
    constexpr std::int32_t kChocoboSide = 200;
    const VehicleTraits& traits = traits_of(player.vehicle_class());
    if (player.vehicle == vehicle::kChocobo) {
        const Position side = player.position + polar(player.heading - Angle::kQuarterTurn, kChocoboSide);
        const std::optional<Ground> beside = around.terrain.ground_at(side, player.recent);
        if (!beside || !traits.may_park(*beside)) {
            return std::nullopt;
        }
    }
    return find_dismount_spot(player, around, vehicle::kFoot, traits.clearance).spot;
}

std::optional<Boarding> find_transfer(const Player& player, const Surroundings& around) {
    if (player.vehicle != vehicle::kGarden) {
        return std::nullopt;
    }
    const Objects& objects = around.obstacles.objects;
    const DismountSearch search =
        find_dismount_spot(player, around, vehicle::kFoot, traits_of(VehicleClass::kGarden).clearance);
    const Instance* blocker = search.spot ? nullptr : objects.at(search.last_obstacle);
    const std::optional<std::uint8_t> code = blocker != nullptr ? vehicle_of_model(blocker->model) : std::nullopt;
    if (!code || (class_of(*code) != VehicleClass::kCar && search.last_obstacle != objects.index_of(Role::kRagnarok))) {
        return std::nullopt;
    }
    return Boarding{*code, search.last_obstacle, player.ground};
}

bool can_park(const Player& player, const Surroundings& around) {
    return find_step_off(player, around) && find_dismount_spot(player, around, player.vehicle, 0).spot;
}

void step_off(Player& player, const Position& spot) {
    player.vehicle = player.walker;
    player.position = spot;
    player.velocity = 0;
    player.bank = 0;
    player.pitch = 0;
    player.clip = {};
}

}  // namespace psx::world
