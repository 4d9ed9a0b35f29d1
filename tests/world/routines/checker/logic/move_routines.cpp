// Adapters for the move, and for getting into and out of vehicles.
#include "tests/world/routines/checker/logic/case_world.hpp"
#include "world/sim/director/director.hpp"
#include "world/sim/director/travel.hpp"
#include "world/sim/vehicles/boarding.hpp"
#include "world/sim/vehicles/chocobo_search.hpp"
#include "world/sim/vehicles/fuel.hpp"
#include "world/sim/vehicles/movement.hpp"
#include "world/sim/vehicles/probing.hpp"

namespace psx::routines {
namespace {

using namespace world;

Numbers run_walk_masks(Inputs& in) {
    const auto code = in.next<std::uint8_t>();
    const Ground ground = {.flags = in.next<std::uint8_t>(), .walk_mask = in.next<std::uint8_t>()};
    const VehicleTraits& traits = traits_of(class_of(code));
    return results(traits.may_enter(ground), traits.may_park(ground), traits.clearance,
                   or_none(model_of_vehicle(code)));
}

Numbers run_probe_choice(Inputs& in) {
    constexpr int kTriangles = 3;
    CaseWorld world;
    Player& player = world.state.player;
    player.vehicle = in.next<std::uint8_t>();
    player.position = Position::at(1500, 500, in.next());
    player.ground.type = in.next<std::uint8_t>();
    std::vector<Floor> floors(kTriangles);
    for (Floor& floor : floors) {
        floor = {
            .altitude = in.next<std::int16_t>(), .type = in.next<std::uint8_t>(), .walk_mask = in.next<std::uint8_t>()};
    }
    world.lay_stack(floors);
    for (int i = 0; i < kTriangles; ++i) {
        if (const std::int32_t index = in.next(); index >= 0) {
            player.recent.triangles[player.recent.count++] = {player.position.square(),
                                                              static_cast<std::uint8_t>(index)};
        }
    }
    const std::optional<Ground> found =
        probe_ground(world.terrain(), player, traits_of(player.vehicle_class()), player.position);
    return results(found.has_value(), found ? found->altitude : 0, found ? found->triangle.index : -1,
                   player.recent.count != 0 ? player.recent.triangles[0].index : -1);
}

Numbers run_move(Inputs& in) {
    CaseWorld world;
    State& state = world.state;
    Player& player = state.player;
    world.lay_halves(in);
    player.vehicle = in.next<std::uint8_t>();
    state.context = in.next<TravelState>();
    world.stand_at(next_position(in));
    const gte::Vector wanted = {in.next<std::int16_t>(), 0, in.next<std::int16_t>()};
    player.slides_left = in.next<bool>();
    player.blocked_frames = in.next<std::uint8_t>();
    player.speed = in.next();

    make_move(state, world.runtime(), wanted);
    Numbers out = results(player.position.x, player.position.y, player.position.altitude, player.ground.triangle.index,
                          player.slide, player.moved, player.speed, player.slides_left, player.blocked_frames,
                          state.save.world.flags & kCameFromTrigger, player.recent.count);
    for (std::size_t i = 0; i < 2; ++i) {
        const TriangleId recent = player.recent.triangles[i];
        out.push_back(i < player.recent.count ? recent.square.id() : -1);
        out.push_back(i < player.recent.count ? recent.index : -1);
    }
    return out;
}

Numbers run_preferred_fan(Inputs& in) {
    CaseWorld world;
    State& state = world.state;
    world.stand_at({1500, 500});
    state.player.vehicle = in.next<std::uint8_t>();
    state.context = in.next<TravelState>();
    state.input.pad.buttons = in.next<std::uint16_t>();
    state.input.previous = in.next<std::uint16_t>();
    // The file has the raw bytes, and -1 for no stick. A Pad counts from the center, where an absent stick rests.
    constexpr std::int32_t kCenter = 128;
    const std::int32_t stick = in.next();
    const std::int32_t previous = in.next();
    state.input.pad.left_x = static_cast<std::int8_t>(stick < 0 ? 0 : stick - kCenter);
    state.input.previous_stick_x = previous < 0 ? Input::kNoStick : static_cast<std::int16_t>(previous - kCenter);
    state.player.slides_left = in.next<bool>();
    make_move(state, world.runtime(), {});
    return results(state.player.slides_left);
}

Numbers run_boarding(Inputs& in) {
    CaseWorld world;
    State& state = world.state;
    const auto model = in.next<std::uint8_t>();
    world.put(model, Position::at(1500, 500, in.next()));
    state.objects.nearby = 0;
    state.player.ground = {.type = ground::kGrass};
    state.player.ground.altitude = in.next();
    state.player.ground.flags = in.next<std::uint8_t>();
    state.player.ground.walk_mask = in.next<std::uint8_t>();
    return results(find_boarding(state.player, surroundings(state, world.runtime())).has_value());
}

Numbers run_dismount(Inputs& in) {
    CaseWorld world;
    Player& player = world.state.player;
    world.lay_halves(in);
    player.vehicle = in.next<std::uint8_t>();
    const auto placed = in.next<std::uint8_t>();
    const auto distance = in.next<std::int16_t>();
    world.stand_at(next_map_point(in));
    player.heading = next_angle(in);
    const std::optional<Position> spot =
        find_dismount_spot(player, surroundings(world.state, world.runtime()), placed, distance).spot;
    const Position at = spot.value_or(Position());
    return results(spot.has_value(), at.x, at.y, at.altitude);
}

Numbers run_docking(Inputs& in) {
    constexpr int kMostFrames = 1000;
    CaseWorld world;
    State& state = world.state;
    state.context = in.next<TravelState>();
    const Position start = Position::at(1500, 500, in.next());
    const Floor floor = {in.next<std::int16_t>()};
    world.lay_halves(floor, floor);
    world.stand_at(start);
    state.player.recent.add(state.player.ground.triangle);
    world.put(model::kLeader, start);
    if (state.context == TravelState::kGardenLands) {
        state.player.vehicle = vehicle::kGarden;
        world.put(model::kGarden, start);
        world.put(model::kGardenRing, start);
    } else {
        state.player.vehicle = vehicle::kChocobo;
        world.put(model::kChocobo, start);
    }
    reset_camera(state, world.runtime());

    int frames = 0;
    for (; state.player.vehicle != vehicle::kFoot && frames < kMostFrames; ++frames) {
        step(state, world.runtime(), {});
    }
    const auto altitude_of = [&state](Role role) {
        const Instance* object = state.objects.in(role);
        return object != nullptr ? object->altitude : 0;
    };
    return results(frames, altitude_of(Role::kGarden), altitude_of(Role::kGardenRing), state.player.recent.count);
}

Numbers run_exit_ranking(Inputs& in) {
    const Angle direction = next_angle(in);
    std::array<gte::Vector, 3> to_midpoints{};
    for (gte::Vector& each : to_midpoints) {
        each = {in.next<std::int16_t>(), 0, in.next<std::int16_t>()};
    }
    const EdgeRanking ranking = rank_edges(to_midpoints, direction);
    return results(ranking.best, or_none(ranking.second));
}

Numbers run_fuel_wear(Inputs& in) {
    const auto type = in.next<std::uint8_t>();
    return results(fuel_wear(in.next<std::int16_t>(), type));
}

const Registration kMoveRoutines = {{"walk_masks", run_walk_masks},
                                    {"probe_choice", run_probe_choice},
                                    {"move", run_move},
                                    {"preferred_fan", run_preferred_fan},
                                    {"boarding", run_boarding},
                                    {"dismount", run_dismount},
                                    {"docking", run_docking},
                                    {"exit_ranking", run_exit_ranking},
                                    {"fuel_wear", run_fuel_wear}};

}  // namespace
}  // namespace psx::routines
