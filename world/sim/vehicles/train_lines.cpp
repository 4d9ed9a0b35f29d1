#include "world/sim/vehicles/train_lines.hpp"

#include "world/sim/camera/camera.hpp"
#include "world/sim/objects/objects.hpp"
#include "world/sim/vehicles/trains.hpp"

namespace psx::world {
namespace {

constexpr std::uint8_t kTrainCars = 5, kBoatCars = 3;

/// The car that a car's body reaches to, as a step along the line. 0 for a bare coupling point.
constexpr int neighbor_of(const TrainLine& line, int car) {
    if (line.car_count == kBoatCars) {
        return car != 1 ? 0 : line.forward ? 1 : -1;
    }
    return car < 2 ? 1 : car > 2 ? -1 : 0;
}

bool open_line(TrainLine& line, Runtime& runtime, const TrainLine& wanted) {
    if (wanted.rail >= runtime.data.rails.size() || runtime.data.rails[wanted.rail].point_count < 2) {
        PartReporter{runtime.reporter, GameFile::kRail, wanted.rail}.warn(
            0, "this rail is missing, so nothing runs on it");
        return false;
    }
    line = wanted;
    line.wait = kStopFrames;
    seat_cars(line, runtime.data, 0);
    return true;
}

void start_scripted_ride(State& state, Runtime& runtime, const Arrival& arrival) {
    const bool train = class_of(arrival.vehicle) == VehicleClass::kTrain;
    if (open_line(state.trains.lines[0], runtime,
                  {.rail = static_cast<std::uint8_t>(arrival.entry % kRetailRails),
                   .forward = arrival.entry < kRetailRails,
                   .scripted = true,
                   .car_count = train ? kTrainCars : kBoatCars})) {
        state.trains.destination = arrival.destination;
        state.context = train ? TravelState::kTrainRide : TravelState::kBoatRide;
    }
}

/// A ridden train is always line 0.
void start_regular_trains(State& state, Runtime& runtime, std::uint8_t first_rail, bool forward, bool riding) {
    for (std::uint8_t i = 0; i < 2; ++i) {
        const bool ridden = riding && i == 0;
        const TrainLine wanted = {.rail = static_cast<std::uint8_t>(first_rail ^ i),
                                  .forward = forward,
                                  .at_stop = !ridden,
                                  .car_count = kTrainCars};
        if (open_line(state.trains.lines[i], runtime, wanted) && ridden) {
            state.context = TravelState::kOnTrain0;
        }
    }
}

}  // namespace

std::array<std::int32_t, 5> starting_distances(std::uint8_t rail, const MotionTuning& choices) {
    constexpr std::int32_t kOverlap = 128, kCoupling = 16;
    const TrainModels models = choices.train_models[rail];
    const std::int32_t end = std::max(footprint_of(models.end).length - kOverlap, 0);
    const std::int32_t middle = std::max(footprint_of(models.middle).length - kOverlap, 0);
    return {0, end + kCoupling, end + middle + kCoupling, end + 2 * middle + 2 * kCoupling,
            2 * end + 2 * middle + 3 * kCoupling};
}

void seat_cars(TrainLine& line, const GameData& data, std::int32_t segment) {
    const std::array<std::int32_t, 5> distances = starting_distances(line.rail, data.tuning.motion);
    for (std::size_t place = 0; place < line.car_count; ++place) {
        TrainCar& car = car_from_front(line, place);
        car.segment = segment;
        car.distance = 0;
        track_of(line, data).advance(car, distances[line.car_count - 1 - place]);
    }
}

void pose_bodies(State& state, Runtime& runtime, const TrainLine& line) {
    const SquareBox loaded = SquareBox::around(state.camera.view.center, kDrawReach);
    const bool on_walkmesh = line.car_count == kTrainCars;
    std::array<Position, kTrainCars> points{};
    for (std::size_t i = 0; i < line.car_count; ++i) {
        points[i] = line.cars[i].position;
        const std::optional<Ground> ground = on_walkmesh && loaded.contains(points[i].square())
                                                 ? runtime.terrain(state).nearest_ground_at(points[i])
                                                 : std::nullopt;
        if (ground && magnitude(ground->floor() - points[i].altitude) < runtime.data.tuning.motion.settling_reach) {
            points[i] = points[i].at_altitude(ground->floor());
        }
    }
    for (int i = 0; i < line.car_count; ++i) {
        if (const std::int8_t index = line.cars[i].instance; index != kNoObject) {
            Instance& body = line.scripted ? state.objects.extra[index] : state.objects.table[index];
            const gte::Vector to = points[i + neighbor_of(line, i)] - points[i];
            body.move_to(points[i]);
            body.rotation = {Angle(), gte::ratan2(-to.z, to.x) + Angle::kHalfTurn,
                             gte::ratan2(-to.y, length(level(to)))};
        }
    }
}

void start_lines(State& state, Runtime& runtime, const Arrival& arrival) {
    constexpr std::uint8_t kFirstStationEntry = 64, kLastStationEntry = 67;
    const VehicleClass kind = class_of(arrival.vehicle);
    const bool on_rails = kind == VehicleClass::kTrain || kind == VehicleClass::kBoat || kind == VehicleClass::kCar;
    state.trains = {};
    if (kind == VehicleClass::kTrain && arrival.entry >= kFirstStationEntry && arrival.entry <= kLastStationEntry) {
        start_regular_trains(state, runtime, arrival.entry >> 1 & 1, arrival.entry % 2 == 0, true);
    } else if (on_rails && arrival.entry != kNone && arrival.destination != kNone) {
        start_scripted_ride(state, runtime, arrival);
    } else if ((state.save.train_flags & kNoTrains) == 0) {
        start_regular_trains(state, runtime, 0, true, false);
    }
    if (is_on_rails(state.context)) {
        ride_along(state);
        start_ride_camera(state, runtime.data, arrival.entry);
    }
}

void add_line_bodies(State& state, Runtime& runtime) {
    for (TrainLine& line : state.trains.lines) {
        for (int i = 0; i < line.car_count; ++i) {
            if (neighbor_of(line, i) == 0) {
                continue;
            }
            const TrainModels models = runtime.data.tuning.motion.train_models[line.rail];
            const bool car = state.player.vehicle_class() == VehicleClass::kCar;
            const std::uint8_t model =
                line.car_count == kBoatCars
                    ? model_of_vehicle(state.player.vehicle).value_or(car ? model::kCar : model::kBoat)
                : i % 2 == 1 ? models.middle
                             : models.end;
            line.cars[i].instance = (line.scripted ? add_extra_object : add_object)(state.objects, runtime, model);
        }
        pose_bodies(state, runtime, line);
    }
}

const TrainLine* ridden_line(const State& state) {
    const TrainLine& line = state.trains.lines[state.context == TravelState::kOnTrain1 ? 1 : 0];
    const bool scripted = state.context == TravelState::kBoatRide || state.context == TravelState::kTrainRide;
    const bool aboard = scripted || state.player.vehicle_class() == VehicleClass::kTrain;
    return is_on_rails(state.context) && line.runs() && line.scripted == scripted && aboard ? &line : nullptr;
}

void ride_along(State& state) {
    const TrainLine* line = ridden_line(state);
    if (line == nullptr) {
        state.context = TravelState::kFree;
        return;
    }
    const std::size_t middle = line->car_count / 2U;
    state.player.position = line->cars[middle].position;
    state.player.heading = bearing(car_from_front(*line, middle - 1).position - state.player.position);
}

}  // namespace psx::world
