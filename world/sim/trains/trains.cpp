#include "world/sim/trains/trains.hpp"

#include "world/sim/vehicles/traits.hpp"

namespace psx::world {
namespace {

/// The squared distance from the player to the nearest car, if that distance is below `limit`.
std::optional<std::int32_t> nearest_approach(const TrainLine& line, const Position& player, std::int32_t limit) {
    constexpr std::int32_t kBound = 4096;
    std::int32_t nearest = limit;
    for (std::size_t i = 0; i < line.car_count; ++i) {
        const gte::Vector d = line.cars[i].position - player;
        if (std::max({magnitude(d.x), magnitude(d.y), magnitude(d.z)}) < kBound) {
            nearest = std::min(nearest, d.x * d.x + d.y * d.y + d.z * d.z);
        }
    }
    return nearest < limit ? std::optional(nearest) : std::nullopt;
}

/// A line gathers speed up to its top speed. It slows down for a `bystander` near the rail, or else for its next stop.
std::int32_t next_speed(const TrainLine& line, const Track& track, const Player* bystander) {
    constexpr std::int32_t kStart = 16, kGain = 4, kCrawl = 32, kSlowest = 10, kBrakingPoints = 3, kBraking = 20;
    constexpr std::int32_t kCaution = 0x800000;  // a squared distance
    const std::int32_t top =
        traits_of(line.car_count == TrainLine::kTrainCars ? VehicleClass::kTrain : VehicleClass::kBoat).top_speed;
    const std::int32_t speed = std::min((line.speed == 0 ? kStart : line.speed) + kGain, top);
    if (const auto near = bystander != nullptr ? nearest_approach(line, bystander->position, kCaution) : std::nullopt) {
        const std::int32_t radius = traits_of(bystander->vehicle_class()).probe_size;
        const std::int32_t room = std::max(*near - radius * radius, 0);
        return speed < kCrawl ? kCrawl : std::min(speed, 8 * (room * top / (kCaution - radius * radius)));
    }
    const std::optional<std::int32_t> points = track.points_to_stop(car_from_front(line, 0).leg);
    if (points && *points <= kBrakingPoints) {
        return std::min(speed, std::max(kSlowest, top + kBraking * (*points - kBrakingPoints)));
    }
    return speed;
}

void halt(TrainLine& line, std::int16_t wait, bool at_stop) {
    line.speed = 0;
    line.wait = wait;
    line.at_stop = at_stop;
}

bool touches_player(const TrainLine& line, const Objects& objects, const RailTraffic& traffic,
                    const Footprints& footprints) {
    const Player& player = traffic.player;
    if (player.vehicle == vehicle::kGarden || traffic.context == TravelState::kAutopilot || line.scripted) {
        return false;
    }
    const Body body = traits_of(player.vehicle_class()).body_at(player.position);
    return std::any_of(line.cars.begin(), line.cars.end(), [&](const TrainCar& car) {
        const Instance* instance = objects.at(car.instance);
        return instance != nullptr && meets(body, *instance, footprint_of(footprints, instance->model), 0);
    });
}

/// Stops a train that has touched the player, and reverses it. A train that has only just left a stop does not reverse:
/// it waits for the player to move.
void back_off(TrainLine& line, const GameData& data, bool may_reverse) {
    constexpr std::int16_t kStartled = 15;
    const Track track = track_of(line, data);
    const bool at_a_stop = std::any_of(line.cars.begin(), line.cars.end(), [&](const TrainCar& car) {
        return car.distance == 0 &&
               (car.leg == 0 || track.stations_up_to(car.leg) != track.stations_up_to(car.leg - 1));
    });
    halt(line, kStartled, false);
    if (may_reverse && !at_a_stop) {
        reverse_in_place(line, data);
    }
}

/// Starts the line again from the end of the rail that it has reached.
void turn_round(TrainLine& line, const GameData& data, bool held) {
    line.forward = !line.forward;
    line.stops = 0;
    seat_cars(line, data, 0);
    halt(line, held ? TrainLine::kHeld : kStopFrames, true);
}

std::optional<std::uint8_t> end_of_ride(const Trains& trains, const TrainLine& line, bool held) {
    if (line.scripted) {
        return trains.destination;
    }
    // A held train on rail 0 turns round, and puts its rider off at the terminus.
    return held && line.rail == 0 ? std::nullopt : terminal_entrance(line);
}

/// Counts the line's wait down. Returns whether the line may move in this frame.
bool finish_waiting(TrainLine& line) {
    if (line.wait > 0) {
        --line.wait;
    }
    return line.wait == 0;
}

/// Moves the cars on by the line's new speed. Returns false if a car ran off the end of the rail.
bool roll_cars(TrainLine& line, const Track& track, const RailTraffic& traffic) {
    line.at_stop = false;
    line.speed = next_speed(line, track, is_on_rails(traffic.context) ? nullptr : &traffic.player);
    bool on_rail = true;
    for (std::size_t i = 0; i < line.car_count; ++i) {
        on_rail = track.advance(line.cars[i], line.speed) && on_rail;
    }
    return on_rail;
}

void stop_at_station(TrainLine& line, const GameData& data) {
    ++line.stops;
    halt(line, kStopFrames, true);
    if (line.rail == 1) {
        seat_cars(line, data, car_from_front(line, 0).leg);
    }
}

}  // namespace

std::optional<std::uint8_t> terminal_entrance(const TrainLine& line) {
    constexpr std::uint8_t kEndOfRail0 = 53, kEndOfRail1 = 52, kStartOfRail1 = 55;
    if (line.rail == 1) {
        return line.forward ? kEndOfRail1 : kStartOfRail1;
    }
    return line.rail == 0 && line.forward ? std::optional(kEndOfRail0) : std::nullopt;
}

void reverse_in_place(TrainLine& line, const GameData& data) {
    const Track track = track_of(line, data);
    for (TrainCar& car : line.cars) {
        car = track.mirrored(car);
    }
    line.forward = !line.forward;
    line.stops = static_cast<std::uint8_t>(data.rails[line.rail].station_count - line.stops);
}

std::optional<std::uint8_t> advance_trains(Trains& trains, Objects& objects, const RailTraffic& traffic,
                                           const RailBed& bed, const GameData& data) {
    const MotionTuning& tuning = data.tuning.motion;
    for (TrainLine& line : trains.lines) {
        if (!line.runs() || !finish_waiting(line)) {
            continue;
        }
        const bool ridden = ridden_line(trains, traffic.context, traffic.player.vehicle_class()) == &line;
        const Track track = track_of(line, data);
        const TrainLine before = line;
        if (!roll_cars(line, track, traffic)) {
            if (const auto entrance = ridden ? end_of_ride(trains, line, traffic.held) : std::nullopt) {
                return entrance;
            }
            // A ridden train is held only at the end where there is a station to put the rider off at. [ours]
            turn_round(line, data, traffic.held && (!ridden || line.forward));
        } else if (track.stations_up_to(car_from_front(line, 0).leg) !=
                   track.stations_up_to(car_from_front(before, 0).leg)) {
            stop_at_station(line, data);
        } else if (!is_on_rails(traffic.context)) {
            pose_bodies(objects, line, bed, tuning);
            if (!touches_player(line, objects, traffic, tuning.footprints)) {
                continue;
            }
            line = before;
            back_off(line, data, !traffic.held);
        }
        pose_bodies(objects, line, bed, tuning);
    }
    return std::nullopt;
}

}  // namespace psx::world
