#include "world/sim/trains/train_lines.hpp"

#include "world/sim/objects/spawning.hpp"

namespace psx::world {
namespace {

/// Which car a car's body reaches to, as a difference of car numbers. 0 means that the car is a bare coupling point.
/// [klavierworks]
constexpr int neighbor_of(const TrainLine& line, int car) {
    if (line.car_count == TrainLine::kBoatCars) {
        return car != 1 ? 0 : line.forward ? 1 : -1;
    }
    return car < 2 ? 1 : car > 2 ? -1 : 0;
}

/// `line` with its cars seated at the start of its rail. If the rail is missing, a line that does not run.
TrainLine opened(TrainLine line, const GameData& data, Reporter& reporter) {
    if (line.rail >= data.rails.size() || data.rails[line.rail].point_count < 2) {
        PartReporter{reporter, GameFile::kRail, line.rail}.warn(0, "this rail is missing, so nothing runs on it");
        return {};
    }
    line.wait = kStopFrames;
    seat_cars(line, data, 0);
    return line;
}

TravelState start_scripted_ride(Trains& trains, const RideRequest& request, const GameData& data, Reporter& reporter) {
    const bool train = is_train(request.vehicle);
    trains.lines[0] = opened({.rail = static_cast<std::uint8_t>(request.entry % kRetailRails),
                              .forward = request.entry < kRetailRails,
                              .scripted = true,
                              .car_count = train ? TrainLine::kTrainCars : TrainLine::kBoatCars},
                             data, reporter);
    if (!trains.lines[0].runs()) {
        return TravelState::kFree;
    }
    trains.destination = request.destination;
    return train ? TravelState::kTrainRide : TravelState::kBoatRide;
}

/// Line 0 runs on `first_rail`, and line 1 on the other of rails 0 and 1.
void start_regular_trains(Trains& trains, std::uint8_t first_rail, bool forward, const GameData& data,
                          Reporter& reporter) {
    for (std::size_t i = 0; i < trains.lines.size(); ++i) {
        trains.lines[i] = opened({.rail = static_cast<std::uint8_t>(first_rail ^ i),
                                  .forward = forward,
                                  .at_stop = true,
                                  .car_count = TrainLine::kTrainCars},
                                 data, reporter);
    }
}

}  // namespace

std::int32_t starting_distance(const TrainLine& line, std::size_t car, const MotionTuning& tuning) {
    constexpr std::int32_t kOverlap = 128, kCoupling = 16;
    const TrainModels models = tuning.train_models[line.rail];
    const std::int32_t end = std::max(footprint_of(tuning.footprints, models.end).length - kOverlap, 0);
    const std::int32_t middle = std::max(footprint_of(tuning.footprints, models.middle).length - kOverlap, 0);
    const std::array<std::int32_t, TrainLine::kTrainCars> from_rear = {0, end + kCoupling, end + middle + kCoupling,
                                                                       end + 2 * middle + 2 * kCoupling,
                                                                       2 * end + 2 * middle + 3 * kCoupling};
    return from_rear[line.forward ? line.car_count - 1 - car : car];
}

void seat_cars(TrainLine& line, const GameData& data, std::int32_t leg) {
    for (std::size_t i = 0; i < line.car_count; ++i) {
        TrainCar& car = line.cars[i];
        car.leg = leg;
        car.distance = 0;
        track_of(line, data).advance(car, starting_distance(line, i, data.tuning.motion));
    }
}

TravelState start_lines(Trains& trains, const RideRequest& request, std::uint8_t train_flags, const GameData& data,
                        Reporter& reporter) {
    const VehicleClass kind = class_of(request.vehicle);
    trains = {};
    if (kind == VehicleClass::kTrain && request.entry >= kFirstStationEntry && request.entry <= kLastStationEntry) {
        const int choice = request.entry - kFirstStationEntry;
        start_regular_trains(trains, static_cast<std::uint8_t>(choice / 2), choice % 2 == 0, data, reporter);
        // The player has only just got on, so is not asked about getting off.
        trains.lines[0].at_stop = false;
        return trains.lines[0].runs() ? TravelState::kOnTrain0 : TravelState::kFree;
    }
    const bool fits_rails = is_train(request.vehicle) || kind == VehicleClass::kBoat || kind == VehicleClass::kCar;
    if (fits_rails && request.entry != kNone && request.destination != kNone) {
        return start_scripted_ride(trains, request, data, reporter);
    }
    if ((train_flags & kNoTrains) == 0) {
        start_regular_trains(trains, 0, true, data, reporter);
    }
    return TravelState::kFree;
}

void add_bodies(TrainLine& line, Objects& objects, std::uint8_t vehicle, const GameData& data, Reporter& reporter) {
    const std::uint8_t lone_model =
        model_of_vehicle(vehicle).value_or(class_of(vehicle) == VehicleClass::kCar ? model::kCar : model::kBoat);
    for (int i = 0; i < line.car_count; ++i) {
        if (neighbor_of(line, i) == 0) {
            continue;
        }
        const TrainModels models = data.tuning.motion.train_models[line.rail];
        const std::uint8_t model = line.car_count == TrainLine::kBoatCars ? lone_model
                                   : i % 2 == 1                           ? models.middle
                                                                          : models.end;
        line.cars[i].instance = (line.scripted ? add_extra_object : add_object)(objects, data, reporter, model);
    }
}

void pose_bodies(Objects& objects, const TrainLine& line, const RailBed& bed, const MotionTuning& tuning) {
    const bool on_walkmesh = line.car_count == TrainLine::kTrainCars;
    std::array<Position, TrainLine::kTrainCars> points{};
    for (std::size_t i = 0; i < line.car_count; ++i) {
        points[i] = line.cars[i].position;
        const std::optional<Ground> ground = on_walkmesh && bed.drawn.contains(points[i].square())
                                                 ? bed.terrain.nearest_ground_at(points[i])
                                                 : std::nullopt;
        if (ground && magnitude(ground->floor() - points[i].altitude) < tuning.settling_reach) {
            points[i] = points[i].at_altitude(ground->floor());
        }
    }
    for (int i = 0; i < line.car_count; ++i) {
        if (const std::int8_t index = line.cars[i].instance; index != kNoObject) {
            Instance& body = line.scripted ? objects.extra[index] : objects.table[index];
            const gte::Vector to = points[i + neighbor_of(line, i)] - points[i];
            body.move_to(points[i]);
            // The angle is that of the model, so a scripted car's own yaw offset is taken out again.
            body.rotation = {Angle(), gte::ratan2(-to.z, to.x) + Angle::kHalfTurn - yaw_offset_of(body.model),
                             gte::ratan2(-to.y, length(level(to)))};
        }
    }
}

const TrainLine* ridden_line(const Trains& trains, TravelState context, VehicleClass riding) {
    const TrainLine& line = trains.lines[context == TravelState::kOnTrain1 ? 1 : 0];
    const bool scripted = context == TravelState::kBoatRide || context == TravelState::kTrainRide;
    const bool aboard = scripted || riding == VehicleClass::kTrain;
    return is_on_rails(context) && line.runs() && line.scripted == scripted && aboard ? &line : nullptr;
}

void ride_along(Player& player, const TrainLine& line) {
    const std::size_t middle = line.car_count / 2U;
    player.position = line.cars[middle].position;
    player.heading = bearing(car_from_front(line, middle - 1).position - player.position);
}

}  // namespace psx::world
