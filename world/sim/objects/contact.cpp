#include "world/sim/objects/contact.hpp"

namespace psx::world {
namespace {

constexpr bool within_disc(std::int32_t x, std::int32_t z, std::int32_t radius) {
    return x * x + z * z <= radius * radius;
}

bool in_play(const Obstacles& obstacles, int index) {
    const Instance& instance = obstacles.objects.table[index];
    return instance.in_range && instance.shown && !obstacles.ignored.contains(index) &&
           (!obstacles.ignores_trains || footprint_of(obstacles.footprints, instance.model).shape != Shape::kTrailing);
}

/// The Jumbo Cactuar can be near, but is walked through.
constexpr bool is_solid(const Instance& instance) { return instance.model != model::kJumboCactuar; }

/// Where a point is from the middle of an object's footprint, on the footprint's own axes.
gte::Vector from_middle(const Position& point, const Instance& instance, const Footprint& footprint) {
    gte::Vector local = turned(point - instance.position(), -instance.rotation.y);
    local.x += footprint.shape == Shape::kTrailing ? footprint.length / 2 : 0;
    return local;
}

/// Going straight through does not count as leaving: the point must end no nearer to the middle than it began.
bool is_leaving(const Body& body, const Position& from, const Instance& instance, const Footprint& footprint) {
    Body before = body;
    before.position = from;
    if (!meets(before, instance, footprint, 0)) {
        return false;
    }
    const auto distance = [&](const Position& point) {
        const gte::Vector offset = from_middle(point, instance, footprint);
        return offset.x * offset.x + offset.z * offset.z;
    };
    return distance(body.position) > distance(from);
}

}  // namespace

bool meets(const Body& body, const Instance& instance, const Footprint& footprint, std::int32_t reach) {
    const gte::Vector apart = body.position - instance.position();
    const std::int32_t margin = body.radius + reach;
    const std::int32_t bound = footprint.length + footprint.width + margin;
    if (footprint.shape == Shape::kNone || magnitude(apart.x) > bound || magnitude(apart.z) > bound) {
        return false;
    }
    if (!body.ignores_height && (apart.y - body.height > reach || apart.y < -footprint.height - reach)) {
        return false;
    }
    if (footprint.shape == Shape::kRound) {
        return within_disc(apart.x, apart.z, footprint.length / 2 + margin);
    }
    const gte::Vector local = from_middle(body.position, instance, footprint);
    return within_disc(std::max(magnitude(local.x) - footprint.length / 2, 0),
                       std::max(magnitude(local.z) - footprint.width / 2, 0), margin);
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
        const Footprint footprint = footprint_of(obstacles.footprints, instance.model);
        if (!in_play(obstacles, i) || !meets(body, instance, footprint, kNearbyReach)) {
            continue;
        }
        if (is_solid(instance) && meets(body, instance, footprint, 0) && !is_leaving(body, from, instance, footprint)) {
            return {i, i};
        }
        contact.nearby = contact.nearby == kNoObject ? i : contact.nearby;
    }
    return contact;
}

}  // namespace psx::world
