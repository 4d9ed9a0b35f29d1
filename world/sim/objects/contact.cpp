#include "world/sim/objects/contact.hpp"

namespace psx::world {
namespace {

constexpr bool within_disc(std::int32_t x, std::int32_t z, std::int32_t radius) {
    return x * x + z * z <= radius * radius;
}

bool in_play(const State& state, const Body& body, int index) {
    const Instance& instance = state.objects.table[index];
    return instance.in_range && instance.shown && index != body.except && !travels_with_player(state, index) &&
           (!body.ignores_trains || footprint_of(instance.model).shape != Shape::kTrailing);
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
bool is_leaving(const Body& body, const Position& from, const Instance& instance) {
    Body before = body;
    before.position = from;
    if (!meets(before, instance, 0)) {
        return false;
    }
    const auto distance = [&instance](const Position& point) {
        const gte::Vector offset = from_middle(point, instance, footprint_of(instance.model));
        return offset.x * offset.x + offset.z * offset.z;
    };
    return distance(body.position) > distance(from);
}

}  // namespace

bool travels_with_player(const State& state, int index) {
    const auto is = [&](Slot slot) { return state.objects.index_of(slot) == index; };
    const VehicleClass riding = state.player.vehicle_class();
    if (is(Slot::kLeader) || is(Slot::kChocobo) || is(Slot::kChicobo) ||
        (riding == VehicleClass::kRagnarok && is(Slot::kRagnarok)) ||
        (riding == VehicleClass::kCar && is(Slot::kCar)) ||
        (riding == VehicleClass::kGarden && (is(Slot::kGarden) || is(Slot::kGardenRing)))) {
        return true;
    }
    if (state.context != TravelState::kOnTrain0 && state.context != TravelState::kOnTrain1) {
        return false;
    }
    const TrainLine& line = state.trains.lines[state.context == TravelState::kOnTrain0 ? 0 : 1];
    return std::any_of(line.cars.begin(), line.cars.end(), [&](const TrainCar& car) { return car.instance == index; });
}

bool meets(const Body& body, const Instance& instance, std::int32_t reach) {
    const Footprint footprint = footprint_of(instance.model);
    const gte::Vector apart = body.position - instance.position();
    const std::int32_t margin = body.radius + reach;
    const std::int32_t bound = footprint.length + footprint.width + margin;
    if (footprint.shape == Shape::kGhost || magnitude(apart.x) > bound || magnitude(apart.z) > bound) {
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

std::int8_t first_obstacle(const State& state, const Body& body) {
    for (std::int8_t i = 0; i < static_cast<std::int8_t>(state.objects.count); ++i) {
        const Instance& instance = state.objects.table[i];
        if (in_play(state, body, i) && is_solid(instance) && meets(body, instance, 0)) {
            return i;
        }
    }
    return kNoObject;
}

Contact find_contact(const State& state, const Body& body, const Position& from) {
    Contact contact;
    for (std::int8_t i = 0; i < static_cast<std::int8_t>(state.objects.count); ++i) {
        const Instance& instance = state.objects.table[i];
        if (!in_play(state, body, i) || !meets(body, instance, kNearbyReach)) {
            continue;
        }
        if (is_solid(instance) && meets(body, instance, 0) && !is_leaving(body, from, instance)) {
            return {i, i};
        }
        contact.nearby = contact.nearby == kNoObject ? i : contact.nearby;
    }
    return contact;
}

}  // namespace psx::world
