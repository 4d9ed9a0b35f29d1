// How a line moves.
#include "world/sim/vehicles/trains.hpp"

#include "world/sim/vehicles/train_lines.hpp"
#include "world/sim/vehicles/traits.hpp"

namespace psx::world {
namespace {

/// The squared distance from the player to the nearest car, if it is near enough for the driver to slow down.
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

std::int32_t next_speed(const TrainLine& line, const Track& track, const Player* bystander) {
    constexpr std::int32_t kStart = 16, kGain = 4, kCrawl = 32, kSlowest = 10, kBrakingPoints = 3, kBraking = 20;
    constexpr std::int32_t kCaution = 0x800000;
    const std::int32_t top = traits_of(line.car_count == 5 ? VehicleClass::kTrain : VehicleClass::kBoat).top_speed;
    const std::int32_t speed = std::min((line.speed == 0 ? kStart : line.speed) + kGain, top);
    if (const auto near = bystander != nullptr ? nearest_approach(line, bystander->position, kCaution) : std::nullopt) {
        const std::int32_t radius = traits_of(bystander->vehicle_class()).probe_size;
        const std::int32_t room = std::max(*near - radius * radius, 0);
        return speed < kCrawl ? kCrawl : std::min(speed, 8 * (room * top / (kCaution - radius * radius)));
    }
    const std::optional<std::int32_t> points = track.points_to_stop(car_from_front(line, 0).segment);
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

bool touches_player(const State& state, const TrainLine& line) {
    if (state.player.vehicle == vehicle::kGarden || state.context == TravelState::kAutopilot || line.scripted) {
        return false;
    }
    const Body body = traits_of(state.player.vehicle_class()).body_at(state.player.position);
    return std::any_of(line.cars.begin(), line.cars.end(), [&](const TrainCar& car) {
        return car.instance != kNoObject && meets(body, state.objects.table[car.instance], 0);
    });
}

/// A train that has only just left a stop waits for the player to move instead.
void back_off(TrainLine& line, const GameData& data, bool may_reverse) {
    constexpr std::int16_t kStartled = 15;
    const Track track = track_of(line, data);
    const bool at_a_stop = std::any_of(line.cars.begin(), line.cars.end(), [&](const TrainCar& car) {
        return car.distance == 0 &&
               (car.segment == 0 || track.stations_up_to(car.segment) != track.stations_up_to(car.segment - 1));
    });
    halt(line, kStartled, false);
    if (may_reverse && !at_a_stop) {
        for (TrainCar& car : line.cars) {
            car = track.mirrored(car);
        }
        line.forward = !line.forward;
        line.stops = track_of(line, data).stations_up_to(car_from_front(line, 0).segment);
    }
}

std::optional<std::uint8_t> end_of_ride(const State& state, const TrainLine& line) {
    if (line.scripted) {
        return state.trains.destination;
    }
    if (line.rail == 1) {
        return line.forward ? 52 : 55;
    }
    const bool held = (state.save.train_flags & kTrainsHeld) != 0;
    return line.forward && !held ? std::optional<std::uint8_t>(53) : std::nullopt;
}

void turn_round(TrainLine& line, const GameData& data, bool held) {
    line.forward = !line.forward;
    line.stops = 0;
    seat_cars(line, data, 0);
    halt(line, held ? TrainLine::kHeld : kStopFrames, true);
}

std::optional<std::uint8_t> advance_line(State& state, Runtime& runtime, TrainLine& line) {
    if (line.wait > 0) {
        --line.wait;
    }
    if (line.wait != 0) {
        return std::nullopt;
    }
    const bool ridden = ridden_line(state) == &line;
    const bool held = (state.save.train_flags & kTrainsHeld) != 0;
    const Track track = track_of(line, runtime.data);
    const TrainLine before = line;
    line.at_stop = false;
    line.speed = next_speed(line, track, is_on_rails(state.context) ? nullptr : &state.player);
    bool on_rail = true;
    for (std::size_t i = 0; i < line.car_count; ++i) {
        on_rail = track.advance(line.cars[i], line.speed) && on_rail;
    }

    const std::int32_t lead = car_from_front(line, 0).segment;
    if (!on_rail) {
        if (const std::optional<std::uint8_t> entrance = ridden ? end_of_ride(state, line) : std::nullopt) {
            return entrance;
        }
        // A held train keeps a rider only where there is a station to put them off at.
        turn_round(line, runtime.data, held && (!ridden || line.forward));
    } else if (track.stations_up_to(lead) != track.stations_up_to(car_from_front(before, 0).segment)) {
        ++line.stops;
        halt(line, kStopFrames, true);
        if (line.rail == 1) {
            seat_cars(line, runtime.data, lead);
        }
    } else if (!is_on_rails(state.context)) {
        pose_bodies(state, runtime, line);
        if (touches_player(state, line)) {
            line = before;
            back_off(line, runtime.data, !held);
        } else {
            return std::nullopt;
        }
    }
    pose_bodies(state, runtime, line);
    return std::nullopt;
}

}  // namespace

std::optional<std::uint8_t> advance_trains(State& state, Runtime& runtime) {
    for (TrainLine& line : state.trains.lines) {
        if (const std::optional<std::uint8_t> entrance =
                line.runs() ? advance_line(state, runtime, line) : std::nullopt) {
            return entrance;
        }
    }
    return std::nullopt;
}

}  // namespace psx::world
