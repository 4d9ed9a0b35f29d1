// Everything that runs on a rail: the two regular trains, and the trains, boats and cars of scripted rides.
#pragma once

#include <array>
#include <cstdint>

#include "world/data/save_data.hpp"
#include "world/sim/objects/instance.hpp"

namespace psx::world {

/// A point on a rail at which cars are coupled. A car's body reaches from its point to a neighbor's.
struct TrainCar {
    /// A leg is the stretch between two points of the rail. Legs count from the end at which the line started.
    std::int32_t leg = 0;
    /// From the start of the leg.
    std::int32_t distance = 0;
    Position position;
    /// The body's index: in Objects::extra on a scripted ride, else in Objects::table.
    /// A bare coupling point has none.
    std::int8_t instance = kNoObject;

    static constexpr void visit(auto& self, auto&& field) {
        field("segment", self.leg);
        field("distance", self.distance);
        field("position", self.position);
        field("instance", self.instance);
    }
};

/// A train, a boat or a scripted car, and how it is running. [klavierworks]
struct TrainLine {
    static constexpr std::uint8_t kTrainCars = 5, kBoatCars = 3;
    /// As `wait`: the line stands until something releases it.
    static constexpr std::int16_t kHeld = -1;

    std::uint8_t rail = kNone;
    bool forward = true;
    /// The line carries the player on a scripted ride, and is not a regular train.
    bool scripted = false;
    /// The line stands at a station or at an end of its rail.
    bool at_stop = false;
    std::int32_t speed = 0;
    /// Frames until the line moves on.
    std::int16_t wait = 0;
    /// How many stations the line has stopped at since it set out from an end of its rail.
    std::uint8_t stops = 0;
    /// kTrainCars or kBoatCars. Car 0 leads going forward.
    std::uint8_t car_count = 0;
    std::array<TrainCar, kTrainCars> cars{};

    constexpr bool runs() const { return rail != kNone; }

    static constexpr void visit(auto& self, auto&& field) {
        field("rail", self.rail);
        field("forward", self.forward);
        field("scripted", self.scripted);
        field("at_stop", self.at_stop);
        field("speed", self.speed);
        field("wait", self.wait);
        field("stops", self.stops);
        field("car_count", self.car_count);
        field("cars", self.cars);
    }
};

struct Trains {
    std::array<TrainLine, 2> lines{};
    /// The field entrance at the end of a scripted ride.
    std::uint8_t destination = kNone;
    /// The station whose question is on the screen, and the line that waits for the answer.
    std::uint8_t asking_station = kNone, asking_line = 0;

    static constexpr void visit(auto& self, auto&& field) {
        field("lines", self.lines);
        field("destination", self.destination);
        field("asking_station", self.asking_station);
        field("asking_line", self.asking_line);
    }
};

}  // namespace psx::world
