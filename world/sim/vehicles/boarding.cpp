#include "world/sim/vehicles/boarding.hpp"

#include "world/sim/vehicles/car.hpp"
#include "world/sim/vehicles/traits.hpp"
#include "world/sim/vehicles/travel.hpp"

namespace psx::world {
namespace {

Body footprint_body(const VehicleTraits& traits, const Position& at) {
    Body body = traits.body_at(at);
    body.ignores_height = true;
    return body;
}

/// The spot at its own altitude, if `placed` may stand on it beside the player's vehicle.
std::optional<Position> check_spot(const State& state, const Terrain& terrain, const VehicleTraits& placed,
                                   const Position& spot) {
    const Player& player = state.player;
    const VehicleTraits& left = traits_of(player.vehicle_class());
    const std::optional<Ground> center = terrain.ground_at(spot, player.recent);
    if (!center) {
        return std::nullopt;
    }
    for (const Position& point : placed.probes_at(spot)) {
        const std::optional<Ground> found = terrain.ground_at(point, player.recent);
        if (found && (!placed.may_enter(*found) || !left.may_park(*found) ||
                      magnitude(found->altitude - player.ground.altitude) >= kMaxStep)) {
            return std::nullopt;
        }
    }
    if (first_obstacle(state, footprint_body(placed, spot)) != kNoObject) {
        return std::nullopt;
    }
    return spot.at_altitude(center->floor());
}

/// The code of the nearby object, if it is a vehicle that can be boarded from here.
std::optional<std::uint8_t> boardable_vehicle(const State& state) {
    const Instance* nearby = state.objects.at(state.objects.nearby);
    const std::optional<std::uint8_t> code = nearby != nullptr ? vehicle_of_model(nearby->model) : std::nullopt;
    if (!code) {
        return std::nullopt;
    }
    const VehicleClass kind = class_of(*code);
    const VehicleTraits& traits = traits_of(kind);
    if ((kind != VehicleClass::kCar && !(traits.flies && state.objects.is_reserved(state.objects.nearby))) ||
        magnitude(nearby->altitude - state.player.ground.floor()) >= kMaxStep ||
        !traits.may_park(state.player.ground)) {
        return std::nullopt;
    }
    return code;
}

void board(State& state, Runtime& runtime, std::uint8_t code) {
    Objects& objects = state.objects;
    Player& player = state.player;
    const VehicleClass kind = class_of(code);
    // The Garden's ring turns, so it is the body that has the heading.
    const bool by_ring = objects.nearby == objects.index_of(Slot::kGardenRing) && objects.in(Slot::kGarden) != nullptr;
    const Instance& boarded = by_ring ? *objects.in(Slot::kGarden) : objects.table[objects.nearby];

    // With the code changed, the vehicle's own parts are no longer in its way.
    const std::uint8_t walker = player.vehicle;
    player.vehicle = code;
    Body body = footprint_body(traits_of(kind), boarded.position());
    body.except = objects.nearby;
    const std::int8_t parked_car = objects.index_of(Slot::kCar);
    objects.index_of(Slot::kCar) = kind == VehicleClass::kCar ? objects.nearby : parked_car;
    const std::optional<Ground> ground = runtime.terrain(state).nearest_ground_at(boarded.position());
    if (first_obstacle(state, body) != kNoObject || !ground || !traits_of(kind).may_enter(*ground)) {
        player.vehicle = walker;
        objects.index_of(Slot::kCar) = parked_car;
        return;
    }

    player.walker = walker;
    player.position = boarded.position();
    player.heading = boarded.heading();
    player.ground = *ground;
    player.velocity = 0;
    state.docking.camera_mode = kind == VehicleClass::kRagnarok ? state.camera.mode : 0;
    state.camera.mode = 0;
    state.camera.retargeting = true;
    state.input.consumed = true;
    state.context = kind == VehicleClass::kGarden     ? TravelState::kGardenTakesOff
                    : kind == VehicleClass::kRagnarok ? TravelState::kRagnarokTakesOff
                                                      : TravelState::kFree;
    choose_music(state, runtime);
}

void leave(State& state, Runtime& runtime) {
    const std::optional<Position> spot = find_step_off(state, runtime.terrain(state));
    if (!spot) {
        return;
    }
    state.input.consumed = true;
    state.player.velocity = 0;
    switch (state.player.vehicle_class()) {
        case VehicleClass::kGarden:
            state.context = TravelState::kGardenLands;
            break;
        case VehicleClass::kRagnarok:
            state.context = TravelState::kRagnarokLands;
            break;
        case VehicleClass::kChocobo:
            state.context = TravelState::kChocoboDismount;
            break;
        default:
            step_off(state, runtime, *spot);
            break;
    }
}

}  // namespace

std::optional<Position> find_dismount_spot(const State& state, const Terrain& terrain, VehicleClass placed,
                                           std::int32_t distance) {
    constexpr std::int32_t kDirections = 8;
    const Player& player = state.player;
    if (!traits_of(player.vehicle_class()).may_park(player.ground)) {
        return std::nullopt;
    }
    for (std::int32_t k = 0; k < kDirections; ++k) {
        const Angle direction = player.heading + Angle::kQuarterTurn + k * (Angle::kTurn / kDirections);
        if (const auto spot =
                check_spot(state, terrain, traits_of(placed), player.position + polar(direction, distance))) {
            return spot;
        }
    }
    return std::nullopt;
}

std::optional<Position> find_step_off(const State& state, const Terrain& terrain) {
    constexpr std::int32_t kChocoboSide = 200;
    const Player& player = state.player;
    const VehicleTraits& traits = traits_of(player.vehicle_class());
    if (player.vehicle == vehicle::kChocobo) {
        const Position side = player.position + polar(player.heading - Angle::kQuarterTurn, kChocoboSide);
        const std::optional<Ground> beside = terrain.ground_at(side, player.recent);
        if (!beside || !traits.may_park(*beside)) {
            return std::nullopt;
        }
    }
    return find_dismount_spot(state, terrain, VehicleClass::kFoot, traits.clearance);
}

void step_off(State& state, Runtime& runtime, const Position& spot) {
    Player& player = state.player;
    player.vehicle = player.walker;
    player.position = spot;
    player.ground = runtime.terrain(state).nearest_ground_at(spot).value_or(player.ground);
    player.velocity = 0;
    player.bank = 0;
    player.pitch = 0;
    player.clip = {};
    state.context = TravelState::kFree;
    state.camera.retargeting = true;
    choose_music(state, runtime);
}

bool can_park(const State& state, Runtime& runtime) {
    const Terrain terrain = runtime.terrain(state);
    return find_step_off(state, terrain) && find_dismount_spot(state, terrain, state.player.vehicle_class(), 0);
}

void handle_boarding(State& state, Runtime& runtime) {
    const Player& player = state.player;
    if (state.context == TravelState::kAutopilot) {
        const Body body = traits_of(VehicleClass::kRagnarok).body_at(player.position);
        const bool arrived = state.autopilot.stopping && first_obstacle(state, body) == kNoObject;
        state.context = arrived || player.vehicle != vehicle::kRagnarok ? TravelState::kFree : state.context;
        return;
    }
    const bool pressed = state.input.pressed(button::kCross) && !state.input.consumed;
    if (state.context != TravelState::kFree || !(pressed || is_out_of_fuel(state))) {
        return;
    }
    if (player.vehicle_class() != VehicleClass::kFoot) {
        leave(state, runtime);
    } else if (const std::optional<std::uint8_t> code = boardable_vehicle(state)) {
        board(state, runtime, *code);
    }
}

void choose_music(State& state, Runtime& runtime) {
    constexpr std::uint8_t kFirstSpecialSong = 35, kSecondSpecialSong = 59;
    const std::uint8_t request = state.save.music_request;
    const VehicleClass kind = state.player.vehicle_class();
    const std::uint8_t track = request == 0                      ? kNone
                               : kind == VehicleClass::kChocobo  ? 2
                               : request == kFirstSpecialSong    ? 3
                               : request == kSecondSpecialSong   ? 4
                               : kind == VehicleClass::kRagnarok ? 5
                               : kind == VehicleClass::kBoat     ? kNone
                                                                 : 0;
    // The game restarts tracks 2 and 3, and lets the others play on.
    if (track != kNone && (track != state.music || track == 2 || track == 3)) {
        state.music = track;
        runtime.events.push_back({EventKind::kMusic, track});
    }
}

}  // namespace psx::world
