// What the vehicles remember beyond the player's own pose.
#pragma once

#include <array>
#include <cstdint>

#include "world/data/save_data.hpp"
#include "world/sim/objects/instance.hpp"
#include "world/sim/state/travel_state.hpp"
#include "world/sim/terrain/ground.hpp"

namespace psx::world {

/// A take-off, a landing or a dismount.
struct Docking {
    /// The context whose sequence is under way, or kFree.
    TravelState running = TravelState::kFree;
    /// Frames done.
    std::uint8_t frame = 0;
    /// Altitude per frame.
    std::int32_t step = 0;
    /// Where the player will stand.
    Position spot;
    /// The camera mode to go back to after a flight.
    std::uint8_t camera_mode = 0;

    static constexpr void visit(auto& self, auto&& field) {
        field("running", self.running);
        field("frame", self.frame);
        field("step", self.step);
        field("spot", self.spot);
        field("camera_mode", self.camera_mode);
    }
};

struct Autopilot {
    Position target;
    bool stopping = false;

    static constexpr void visit(auto& self, auto&& field) {
        field("target", self.target);
        field("stopping", self.stopping);
    }
};

struct TrainCar {
    /// Counted from the end of the rail that the line started at.
    std::int32_t segment = 0;
    std::int32_t distance = 0;
    Position position;
    /// Its body: in Objects::extra on a scripted ride, else in the table. A bare coupling point has none.
    std::int8_t instance = kNoObject;

    static constexpr void visit(auto& self, auto&& field) {
        field("segment", self.segment);
        field("distance", self.distance);
        field("position", self.position);
        field("instance", self.instance);
    }
};

struct TrainLine {
    static constexpr std::int16_t kHeld = -1;

    std::uint8_t rail = kNone;
    bool forward = true;
    bool scripted = false;
    /// Standing at a station or at an end of the rail, and not yet asked about.
    bool at_stop = false;
    std::int32_t speed = 0;
    std::int16_t wait = 0;
    std::uint8_t stops = 0;
    /// 5 for a train, 3 for a boat or a car. Car 0 leads going forward.
    std::uint8_t car_count = 0;
    std::array<TrainCar, 5> cars{};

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

/// Waypoints are relative to ChocoboRun::origin.
struct ChocoboPath {
    struct Waypoint {
        std::int16_t x = 0, z = 0;

        static constexpr void visit(auto& self, auto&& field) {
            field("x", self.x);
            field("z", self.z);
        }
    };

    std::array<Waypoint, 63> points{};
    std::uint8_t count = 0;

    static constexpr void visit(auto& self, auto&& field) {
        field("points", self.points);
        field("count", self.count);
    }
};

/// The search for a way to leave by, and the run along it.
struct ChocoboRun {
    enum class Phase : std::uint8_t { kIdle, kSearching, kFound, kRunning };

    Phase phase = Phase::kIdle;
    Position origin;
    Angle heading, direction;
    std::uint8_t attempt = 0;
    bool turned_aside = false;  ///< this attempt has met a dead end before
    bool improved = false;      ///< this attempt has set a new best
    TriangleId start, after_first, current;
    ChocoboPath path, best;
    std::uint8_t next = 0;

    static constexpr void visit(auto& self, auto&& field) {
        field("phase", self.phase);
        field("origin", self.origin);
        field("heading", self.heading);
        field("direction", self.direction);
        field("attempt", self.attempt);
        field("turned_aside", self.turned_aside);
        field("improved", self.improved);
        field("start", self.start);
        field("after_first", self.after_first);
        field("current", self.current);
        field("path", self.path);
        field("best", self.best);
        field("next", self.next);
    }
};

/// Where the chicobo's leader has been.
struct Trail {
    struct Pose {
        Position position;
        Angle heading;

        static constexpr void visit(auto& self, auto&& field) {
            field("position", self.position);
            field("heading", self.heading);
        }
    };

    std::array<Pose, 16> poses{};
    std::uint8_t write = 3, read = 0;

    static constexpr void visit(auto& self, auto&& field) {
        field("poses", self.poses);
        field("write", self.write);
        field("read", self.read);
    }
};

}  // namespace psx::world
