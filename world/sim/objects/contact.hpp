// What touches what. The game's own geometry is unknown: ours is a disc against each object's turned rectangle.
#pragma once

#include <cstdint>

#include "world/sim/state/state.hpp"

namespace psx::world {

/// Within this of the player an object is nearby, and can be boarded or talked to.
inline constexpr std::int32_t kNearbyReach = 200;

/// An upright cylinder that stands on `position`.
struct Body {
    Position position;
    std::int32_t radius = 0;
    std::int32_t height = 0;
    bool ignores_height = false;
    /// The Garden passes over them.
    bool ignores_trains = false;
    /// An object to leave out, besides those that travel with the player.
    std::int8_t except = kNoObject;
};

/// Whether the instance at `index` is the leader, a bird, or part of the vehicle that the player is in.
bool travels_with_player(const State& state, int index);

bool meets(const Body& body, const Instance& instance, std::int32_t reach);

/// The first object that stands in the body's way, or kNoObject.
std::int8_t first_obstacle(const State& state, const Body& body);

struct Contact {
    std::int8_t touched = kNoObject;
    std::int8_t nearby = kNoObject;
};

/// For a body that has come from `from`. It may leave an object that it already overlaps, so that nothing traps it.
Contact find_contact(const State& state, const Body& body, const Position& from);

}  // namespace psx::world
