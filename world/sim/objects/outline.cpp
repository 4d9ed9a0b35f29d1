#include "world/sim/objects/outline.hpp"

#include <algorithm>

namespace psx::world {
namespace {

/// A point on an edge counts as inside. [decomp: IsPointInsideWorldQuad]
bool is_inside(const gte::Vector& point, const Corners& corners) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const gte::Vector edge = corners[(i + 1) % corners.size()] - corners[i];
        const gte::Vector to_point = point - corners[i];
        if (std::int64_t{edge.x} * to_point.z > std::int64_t{edge.z} * to_point.x) {
            return false;
        }
    }
    return true;
}

/// Whether the center, or one of the corners around that center, passes the test.
bool any_of_five_points(const gte::Vector& center, const Corners& corners, auto test) {
    return test(center) || std::any_of(corners.begin(), corners.end(),
                                       [&](const gte::Vector& corner) { return test(center + corner); });
}

}  // namespace

Corners footprint_corners(const Footprint& footprint, std::int32_t margin) {
    const std::int32_t x = (footprint.length >> 1) + margin, z = (footprint.width >> 1) + margin;
    if (footprint.shape == Shape::kTrailing) {
        // The margin shifts this shape along its length, and does not lengthen it.
        const std::int32_t rear = -footprint.length - margin;
        return {{{rear, 0, z}, {-margin, 0, z}, {-margin, 0, -z}, {rear, 0, -z}}};
    }
    if (footprint.shape == Shape::kTrapezium) {
        const std::int32_t narrow = (footprint.length >> 2) + margin;
        return {{{-narrow, 0, -z}, {-x, 0, z}, {x, 0, z}, {narrow, 0, -z}}};
    }
    return {{{-x, 0, z}, {x, 0, z}, {x, 0, -z}, {-x, 0, -z}}};
}

Corners turned_corners(Corners corners, Angle by) {
    for (gte::Vector& corner : corners) {
        corner = turned(corner, by);
    }
    return corners;
}

bool outlines_overlap(const gte::Vector& apart, const Corners& mover, const Corners& object) {
    return any_of_five_points(apart, mover, [&](const gte::Vector& point) { return is_inside(point, object); }) ||
           any_of_five_points(-apart, object, [&](const gte::Vector& point) { return is_inside(point, mover); });
}

bool overlaps_circle(const gte::Vector& apart, const Corners& mover, std::int32_t radius) {
    const auto in_circle = [radius](const gte::Vector& point) {
        return std::int64_t{point.x} * point.x + std::int64_t{point.z} * point.z <= std::int64_t{radius} * radius;
    };
    return any_of_five_points(apart, mover, in_circle) || is_inside(polar(bearing(apart), radius) - apart, mover);
}

}  // namespace psx::world
