// Adapters for objects: their models, their shapes, and the Jumbo Cactuar.
#include "tests/world/routines/checker/logic/case_world.hpp"
#include "world/sim/encounters/cactuar.hpp"
#include "world/sim/objects/spawning.hpp"
#include "world/sim/vehicles/traits.hpp"

namespace psx::routines {
namespace {

using namespace world;

Numbers run_model_rules(Inputs& in) {
    const auto model = in.next<std::uint8_t>();
    return results(or_none(vehicle_of_model(model)), Angle(yaw_offset_of(model)).units());
}

Numbers run_spawn(Inputs& in) {
    CaseWorld world;
    SaveData& save = world.state.save;
    const Spawn spawn = {in.next<std::uint8_t>(), in.next<std::uint8_t>()};
    save.chocobo_world = in.next<std::uint8_t>();
    save.owns_cactuar = in.next<bool>();
    const std::vector<SpawnPlace> places(
        256, SpawnPlace{next_vector(in), in.next<std::uint16_t>(), in.next<std::int16_t>()});
    world.data.spawn_places = places;
    save.world.ragnarok = {in.next(), in.next(), in.next<std::int16_t>(), in.next<std::uint16_t>()};
    save.world.garden = save.world.ragnarok;

    spawn_object(world.state.objects, save, world.data, world.runtime().reporter, spawn);
    const Instance* object = world.state.objects.at(0);
    if (object == nullptr) {
        return Numbers(8);
    }
    return results(1, object->position().x, object->position().y, object->position().altitude,
                   object->heading().units(), object->model_rotation().y.units(), object->rotation.z.units(),
                   object->anim_mode);
}

Footprint next_footprint(Inputs& in) {
    return {.length = in.next<std::int16_t>(), .width = in.next<std::int16_t>(), .shape = in.next<Shape>()};
}

Numbers run_footprint_corners(Inputs& in) {
    const Footprint footprint = next_footprint(in);
    Numbers out;
    for (const gte::Vector& corner : footprint_corners(footprint, in.next<std::int16_t>())) {
        out.insert(out.end(), {corner.x, corner.z});
    }
    return out;
}

/// From the inputs probe_size, east and north, for an object at the map's center.
Body next_body(Inputs& in) {
    const VehicleTraits traits = {.probe_size = in.next<std::int16_t>()};
    return traits.body_at(Position() + gte::Vector{in.next<std::int16_t>(), 0, in.next<std::int16_t>()});
}

Numbers run_outline_overlap(Inputs& in) {
    Instance object = {.model = in.next<std::uint8_t>()};
    const Footprint footprint = next_footprint(in);
    const auto margin = in.next<std::int16_t>();
    object.face(next_angle(in));
    return results(meets(next_body(in), object, footprint, margin));
}

Numbers run_round_overlap(Inputs& in) {
    const auto across = static_cast<std::int16_t>(2 * in.next_between(0, INT16_MAX / 2));
    return results(meets(next_body(in), {}, {across, across, 0, Shape::kRound}, 0));
}

Numbers run_cactuar(Inputs& in) {
    CaseWorld world;
    State& state = world.state;
    Encounters& encounters = state.director.encounters;
    world.lay_halves(in);
    const bool loaded = in.next<bool>();
    state.player.vehicle = in.next<std::uint8_t>();
    world.stand_at(next_map_point(in));
    encounters.cactuar_home = next_map_point(in);
    Instance& cactuar = world.put(model::kJumboCactuar, next_map_point(in));
    encounters.cactuar = 0;
    cactuar.in_range = in.next<bool>();
    encounters.cactuar_phase = in.next<CactuarPhase>();
    encounters.cactuar_timer = in.next<std::uint16_t>();
    // A generator at index 0 with no offset draws the table's entries from 1 on.
    world.data.tuning.director.random_table[1] = in.next<std::uint8_t>();
    world.data.tuning.director.random_table[2] = in.next<std::uint8_t>();
    const Position center = encounters.cactuar_home + gte::Vector{loaded ? 0 : kMapWidth / 2, 0, 0};

    const CactuarFrame frame = advance_cactuar(encounters, state.objects, generator_a(state, world.data), state.player,
                                               world.terrain(), loaded_squares(center));
    return results(frame.battle ? kCactuarScene : 0, encounters.cactuar_phase, encounters.cactuar_timer,
                   cactuar.position().x, cactuar.position().y, cactuar.position().altitude, state.random_a.index,
                   frame.stirs_dust);
}

const Registration kObjectRoutines = {{"model_rules", run_model_rules},
                                      {"spawn", run_spawn},
                                      {"footprint_corners", run_footprint_corners},
                                      {"outline_overlap", run_outline_overlap},
                                      {"round_overlap", run_round_overlap},
                                      {"cactuar", run_cactuar}};

}  // namespace
}  // namespace psx::routines
