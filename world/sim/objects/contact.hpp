// What touches what. The game's own geometry is unknown: ours is a disc against each object's turned rectangle.
#pragma once

#include <cstdint>

#include "world/data/footprint.hpp"
#include "world/sim/objects/instance.hpp"

namespace psx::world {

/// Within this of the player an object is nearby, and can be boarded or talked to.
inline constexpr std::int32_t kNearbyReach = 200;

/// An upright cylinder that stands on `position`.
struct Body {
    Position position;
    std::int32_t radius = 0;
    std::int32_t height = 0;
    bool ignores_height = false;
};

/// The objects that a body can run into.
struct Obstacles {
    const Objects& objects;
    const Footprints& footprints;
    /// The leader, the birds, and the parts of the vehicle that the player is in.
    ObjectSet ignored;
    /// The Garden passes over trains. [klavierworks]
    bool ignores_trains = false;
};

bool meets(const Body& body, const Instance& instance, const Footprint& footprint, std::int32_t reach);

/// The first object that stands in the body's way, or kNoObject.
std::int8_t first_obstacle(const Obstacles& obstacles, const Body& body);

struct Contact {
    std::int8_t touched = kNoObject;
    std::int8_t nearby = kNoObject;
};

/// For a body that has come from `from`. It may leave an object that it already overlaps, so that nothing traps it.
Contact find_contact(const Obstacles& obstacles, const Body& body, const Position& from);

}  // namespace psx::world
