#include "world/sim/objects/contact.hpp"

namespace psx::world {
namespace {

bool in_play(const Obstacles& obstacles, int index) {
    const Instance& instance = obstacles.objects.table[index];
    return instance.in_range && instance.shown && !obstacles.ignored.contains(index) &&
           (!obstacles.ignores_trains || footprint_of(obstacles.footprints, instance.model).shape != Shape::kTrailing);
}

/// The Jumbo Cactuar can be nearby, but the player walks through it. [klavierworks]
constexpr bool is_solid(const Instance& instance) { return instance.model != model::kJumboCactuar; }

/// Whether the body overlapped the object already at `from`, and is now further from the middle of its footprint.
bool is_leaving(const Body& body, const Position& from, const Instance& instance, const Footprint& footprint) {
    Body before = body;
    before.position = from;
    if (!meets(before, instance, footprint, 0)) {
        return false;
    }
    const gte::Vector to_middle = {footprint.shape == Shape::kTrailing ? -footprint.length / 2 : 0, 0, 0};
    const Position middle = instance.position() + turned(to_middle, instance.model_rotation().y);
    const auto squared_distance = [&middle](const Position& point) {
        const gte::Vector d = point - middle;
        return std::int64_t{d.x} * d.x + std::int64_t{d.z} * d.z;
    };
    return squared_distance(body.position) > squared_distance(from);
}

/// How far the corners reach along either axis.
std::int32_t extent_of(const Corners& corners) {
    std::int32_t extent = 0;
    for (const gte::Vector& corner : corners) {
        extent = std::max({extent, magnitude(corner.x), magnitude(corner.z)});
    }
    return extent;
}

/// A quick test that spares most objects the exact one.
bool is_far_off(const gte::Vector& apart, const Body& body, const Footprint& footprint, std::int32_t reach) {
    const std::int32_t bound = footprint.length + footprint.width + 2 * reach + extent_of(body.corners);
    return magnitude(apart.x) > bound || magnitude(apart.z) > bound;
}

}  // namespace

Body body_of_model(std::uint8_t model, const Position& position, Angle heading, const Footprints& footprints) {
    const Footprint footprint = footprint_of(footprints, model);
    // Corners that all coincide would have every point inside them.
    const Corners corners = footprint.shape == Shape::kIntangible ? diamond(1) : footprint_corners(footprint, 0);
    return {position, turned_corners(corners, heading + yaw_offset_of(model)), footprint.height, true};
}

bool meets(const Body& body, const Instance& instance, const Footprint& footprint, std::int32_t reach) {
    const gte::Vector apart = body.position - instance.position();
    if (footprint.shape == Shape::kIntangible || is_far_off(apart, body, footprint, reach)) {
        return false;
    }
    if (!body.ignores_height && (apart.y - body.height > reach || apart.y < -footprint.height - reach)) {
        return false;
    }
    if (footprint.shape == Shape::kRound) {
        return overlaps_circle(apart, body.corners, (footprint.length >> 1) + reach);
    }
    return outlines_overlap(apart, body.corners,
                            turned_corners(footprint_corners(footprint, reach), instance.model_rotation().y));
}

std::int8_t first_obstacle(const Obstacles& obstacles, const Body& body) {
    for (std::int8_t i = 0; i < static_cast<std::int8_t>(obstacles.objects.count); ++i) {
        const Instance& instance = obstacles.objects.table[i];
        const Footprint footprint = footprint_of(obstacles.footprints, instance.model);
        if (in_play(obstacles, i) && is_solid(instance) && meets(body, instance, footprint, 0)) {
            return i;
        }
    }
    return kNoObject;
}

Contact find_contact(const Obstacles& obstacles, const Body& body, const Position& from) {
    Contact contact;
    for (std::int8_t i = 0; i < static_cast<std::int8_t>(obstacles.objects.count); ++i) {
        const Instance& instance = obstacles.objects.table[i];
        if (!in_play(obstacles, i)) {
            continue;
        }
        const Footprint footprint = footprint_of(obstacles.footprints, instance.model);
        if (is_solid(instance) && meets(body, instance, footprint, 0) && !is_leaving(body, from, instance, footprint)) {
            return {i, i};
        }
        if (contact.nearby == kNoObject && meets(body, instance, footprint, kNearbyReach)) {
            contact.nearby = i;
        }
    }
    return contact;
}

}  // namespace psx::world
