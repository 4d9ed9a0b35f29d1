// What the vehicles remember beyond the player's own pose.
#pragma once

#include <array>
#include <cstdint>

#include "world/data/save_data.hpp"
#include "world/sim/core/travel_state.hpp"
#include "world/sim/objects/instance.hpp"
#include "world/sim/terrain/ground.hpp"

namespace psx::world {

/// A take-off, a landing or a dismount.
struct Docking {
    /// The travel state whose sequence is under way, or kFree.
    TravelState running = TravelState::kFree;
    /// How many frames of the sequence are done.
    std::uint8_t frame = 0;
    /// What each frame adds to the altitude.
    std::int32_t step = 0;
    /// Where the player will stand when the sequence ends.
    Position spot;
    /// The camera mode that the sequence ends in.
    std::uint8_t camera_mode = 0;
    /// The vehicle that the Garden's landing ends in, or kNoObject if the landing ends on foot.
    std::int8_t next_vehicle = kNoObject;

    static constexpr void visit(auto& self, auto&& field) {
        field("running", self.running);
        field("frame", self.frame);
        field("step", self.step);
        field("spot", self.spot);
        field("camera_mode", self.camera_mode);
        field("next_vehicle", self.next_vehicle);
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

/// A way for a dismounted chocobo to leave by. Its points count from ChocoboRun::origin.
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

/// A dismounted chocobo's search for a path, and its run along the path.
struct ChocoboRun {
    enum class Phase : std::uint8_t { kIdle, kSearching, kFound, kRunning };

    Phase phase = Phase::kIdle;
    Position origin;
    /// The bird's heading when it was dismounted, and the direction in which the search is looking.
    Angle heading, direction;
    std::uint8_t attempt = 0;
    bool turned_aside = false;  ///< this attempt has met a dead end before
    bool improved = false;      ///< this attempt has set a new best
    /// The triangle that the bird stands on, the triangle after the first waypoint, and the search's present triangle.
    TriangleId start, after_first, current;
    ChocoboPath path, best;
    /// The waypoint of `best` that the bird is running to.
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

/// A ring of the places where the chocobo has been, which the chicobo follows. [decomp: ResetPositionHistory]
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
