#include "world/sim/vehicles/track.hpp"

namespace psx::world {

bool Track::advance(TrainCar& car, std::int32_t distance) const {
    car.distance += distance;
    std::int32_t span = length_of(car.segment);
    while (car.distance >= span && car.segment + 1 < segments()) {
        car.distance -= span;
        span = length_of(++car.segment);
    }
    const bool on_rail = car.distance < span;
    car.distance = std::min(car.distance, span);
    const gte::Vector whole = along(car.segment);
    const auto part = [&](std::int32_t of) {
        // In eighths as in the game, and in 128ths on a segment so long that those would overflow.
        const int shift = span > 0x10000 ? 7 : 3;
        return span >> shift == 0 ? 0 : (car.distance >> shift) * of / (span >> shift);
    };
    car.position = point(car.segment) + gte::Vector{part(whole.x), part(whole.y), part(whole.z)};
    return on_rail;
}

TrainCar Track::mirrored(TrainCar car) const {
    car.distance = length_of(car.segment) - car.distance;
    car.segment = segments() - 1 - car.segment;
    return car;
}

std::uint8_t Track::stations_up_to(std::int32_t point) const {
    std::uint8_t count = 0;
    for (std::size_t i = 0; i < rail_.station_count; ++i) {
        if (station(i) > 0 && station(i) <= point) {
            ++count;
        }
    }
    return count;
}

std::optional<std::int32_t> Track::points_to_stop(std::int32_t point) const {
    std::optional<std::int32_t> nearest;
    if (forward_) {
        nearest = rail_.point_count - point;
    }
    for (std::size_t i = 0; i < rail_.station_count; ++i) {
        if (const std::int32_t ahead = station(i) - point; ahead > 0 && ahead < nearest.value_or(INT32_MAX)) {
            nearest = ahead;
        }
    }
    return nearest;
}

}  // namespace psx::world
