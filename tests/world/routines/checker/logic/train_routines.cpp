// Adapters for trains and their stations.
#include "tests/world/routines/checker/logic/case_world.hpp"
#include "world/sim/director/vehicle_changes.hpp"
#include "world/sim/trains/trains.hpp"
#include "world/sim/windows/windows.hpp"

namespace psx::routines {
namespace {

using namespace world;

Numbers run_coupling(Inputs& in) {
    constexpr std::int32_t kLastRigidModel = kFirstRigidModel + 31;
    const auto next_model = [&in] {
        return static_cast<std::uint8_t>(in.next_between(kFirstRigidModel, kLastRigidModel));
    };
    MotionTuning tuning;
    const TrainModels models = {next_model(), next_model()};
    tuning.train_models[0] = models;
    tuning.footprints[models.end - kFirstRigidModel].length = in.next<std::int16_t>();
    tuning.footprints[models.middle - kFirstRigidModel].length = in.next<std::int16_t>();
    const TrainLine line = {.rail = 0,
                            .forward = in.next<bool>(),
                            .car_count = static_cast<std::uint8_t>(in.next_between(1, TrainLine::kTrainCars))};
    return results(starting_distance(line, in.next_between(0, line.car_count - 1), tuning));
}

/// From the inputs rail, forward, stopped and stops_made.
TrainLine next_line(Inputs& in) {
    TrainLine line = {.rail = in.next<std::uint8_t>(),
                      .forward = in.next<bool>(),
                      .at_stop = in.next<bool>(),
                      .stops = in.next<std::uint8_t>(),
                      .car_count = TrainLine::kTrainCars};
    line.wait = line.at_stop ? kStopFrames : std::int16_t{0};
    return line;
}

Numbers run_line_stops(Inputs& in) {
    const TrainLine line = next_line(in);
    return results(or_none(station_of(line)), or_none(terminal_entrance(line)));
}

Numbers run_train_reversal(Inputs& in) {
    CaseWorld world;
    std::vector<Rail> rails(1);
    rails[0].point_count = 3;
    for (std::size_t i = 0; i < rails[0].point_count; ++i) {
        rails[0].points[i].at = next_vector(in);
    }
    world.data.rails = rails;
    TrainLine line = {.rail = 0, .forward = in.next<bool>(), .car_count = TrainLine::kTrainCars};
    rails[0].station_count = in.next<std::uint8_t>();
    line.stops = in.next<std::uint8_t>();
    line.cars.fill({.leg = in.next_between(0, 1), .distance = in.next()});
    reverse_in_place(line, world.data);
    return results(line.cars[0].leg, line.cars[0].distance, line.stops);
}

Numbers run_stations(Inputs& in) {
    CaseWorld world;
    State& state = world.state;
    const std::vector<LandingPoint> exits(3);
    world.data.station_exits = exits;
    world.put(model::kLeader, {});
    state.player.vehicle = in.next<std::uint8_t>();
    state.context = in.next<TravelState>();
    state.trains.lines[0] = next_line(in);
    if (const std::int32_t platform = in.next(); platform >= 0) {
        world.load_list(Section::kStationScripts, {{Op::kStation, static_cast<std::uint16_t>(platform)}});
        state.player.ground.flags = surface::kTrigger;
    }
    state.save.gil = in.next<std::uint32_t>();
    state.save.train_flags = in.next<bool>() ? kTrainsHeld : 0;
    const auto answer = in.next<std::int8_t>();
    state.player.heading = next_angle(in);

    psx::world::run_stations(state, world.runtime());
    const std::int64_t name = text_in(state.windows, window::kStationName);
    const std::int64_t question = text_in(state.windows, window::kTrainQuestion);
    state.windows.slots[window::kTrainQuestion].answer = answer;
    psx::world::run_stations(state, world.runtime());
    const bool on_train = state.player.vehicle_class() == VehicleClass::kTrain;
    return results(name, question, state.context, state.player.vehicle, state.save.gil,
                   on_train ? -1 : state.player.heading.units());
}

const Registration kTrainRoutines = {{"coupling", run_coupling},
                                     {"line_stops", run_line_stops},
                                     {"train_reversal", run_train_reversal},
                                     {"stations", run_stations}};

}  // namespace
}  // namespace psx::routines
