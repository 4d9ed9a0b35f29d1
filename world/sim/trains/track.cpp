#include "world/sim/trains/track.hpp"

namespace psx::world {

bool Track::advance(TrainCar& car, std::int32_t distance) const {
    car.distance += distance;
    std::int32_t span = length_of(car.leg);
    while (car.distance >= span && car.leg + 1 < legs()) {
        car.distance -= span;
        span = length_of(++car.leg);
    }
    const bool on_rail = car.distance < span;
    car.distance = std::min(car.distance, span);
    const gte::Vector whole = along(car.leg);
    const auto part = [&](std::int32_t of) {
        // The game drops three bits of both lengths. We drop seven on a leg so long that the product would overflow.
        const int shift = span > 0x10000 ? 7 : 3;
        return span >> shift == 0 ? 0 : (car.distance >> shift) * of / (span >> shift);
    };
    car.position = point(car.leg) + gte::Vector{part(whole.x), part(whole.y), part(whole.z)};
    return on_rail;
}

TrainCar Track::mirrored(TrainCar car) const {
    car.distance = length_of(car.leg) - car.distance;
    car.leg = legs() - 1 - car.leg;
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
