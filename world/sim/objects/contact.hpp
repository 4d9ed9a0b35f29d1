// What touches what. The decompilation has the shapes and the tests between two shapes (outline.hpp), but not the
// routine that goes through the objects, func_800B21EC. Which test a shape takes, and the test of heights, are
// [inferred].
#pragma once

#include <cstdint>

#include "world/sim/objects/instance.hpp"
#include "world/sim/objects/outline.hpp"

namespace psx::world {

/// Within this distance of the player an object is nearby, and can be boarded or talked to.
/// [decomp: renderWorldMapFrame]
inline constexpr std::int32_t kNearbyReach = 200;

/// Something that is tested against the objects.
struct Body {
    Position position;
    Corners corners{};
    /// How far the body reaches up from its position.
    std::int32_t height = 0;
    bool ignores_height = false;
};

/// The corners of a moving body: `size` to the west, north, east and south. [decomp: func_800A4420]
constexpr Corners diamond(std::int32_t size) { return {{{-size, 0, 0}, {0, 0, size}, {size, 0, 0}, {0, 0, -size}}}; }

/// The body that a model would have if it were put down here. It ignores heights. [decomp: func_800A358C]
Body body_of_model(std::uint8_t model, const Position& position, Angle heading, const Footprints& footprints);

/// The objects that a body can run into.
struct Obstacles {
    const Objects& objects;
    const Footprints& footprints;
    /// The leader, the birds, and the parts of the vehicle that the player is in.
    ObjectSet ignored;
    /// The Garden passes over trains. [klavierworks]
    bool ignores_trains = false;
};

/// Whether the body overlaps an object whose footprint has a margin of `reach`.
bool meets(const Body& body, const Instance& instance, const Footprint& footprint, std::int32_t reach);

/// The first object that stands in the body's way, or kNoObject.
std::int8_t first_obstacle(const Obstacles& obstacles, const Body& body);

struct Contact {
    /// The first object in the way, which is then the nearby object too.
    std::int8_t touched = kNoObject;
    /// The first object within kNearbyReach.
    std::int8_t nearby = kNoObject;
};

/// The contacts of a body that has come from `from`. The body may move out of an object that it already overlaps, so
/// that nothing can trap the player [ours].
Contact find_contact(const Obstacles& obstacles, const Body& body, const Position& from);

}  // namespace psx::world
