#include "world/sim/terrain/terrain.hpp"

namespace psx::world {
namespace {

/// Truncates toward zero. The console divides 32 bits thirty times faster than 64.
constexpr std::int32_t divide(std::int64_t dividend, std::int64_t divisor) {
    const auto fits = [](std::int64_t value) { return value > INT32_MIN && value <= INT32_MAX; };
    return fits(dividend) && fits(divisor) ? static_cast<std::int32_t>(dividend) / static_cast<std::int32_t>(divisor)
                                           : static_cast<std::int32_t>(dividend / divisor);
}

/// The triangle's altitude at x = z = 0, if the triangle covers that point. `Area` must be able to hold twice the
/// triangle's area.
template <class Area>
[[gnu::always_inline]] inline std::optional<std::int32_t> altitude_at_origin(const gte::Vector& a, const gte::Vector& b,
                                                                             const gte::Vector& c) {
    const auto edge_area = [](const gte::Vector& from, const gte::Vector& to) {
        return Area{from.x} * to.z - Area{from.z} * to.x;
    };
    const Area weight_a = edge_area(b, c), weight_b = edge_area(c, a), weight_c = edge_area(a, b);
    const Area area = weight_a + weight_b + weight_c;
    const bool inside = (weight_a | weight_b | weight_c) >= 0 || (-weight_a | -weight_b | -weight_c) >= 0;
    if (area == 0 || !inside) {
        return std::nullopt;
    }
    return a.y + divide(std::int64_t{weight_b} * (b.y - a.y) + std::int64_t{weight_c} * (c.y - a.y), area);
}

/// Only a damaged file has a triangle so large that its area needs 64 bits.
[[gnu::noinline]] std::optional<std::int32_t> altitude_of_huge(gte::Vector a, gte::Vector b, gte::Vector c) {
    return altitude_at_origin<std::int64_t>(a, b, c);
}

/// Whether the three coordinates all lie on one side of `at`.
constexpr bool beside(std::int32_t a, std::int32_t b, std::int32_t c, std::int32_t at) {
    return ((a - at) & (b - at) & (c - at)) < 0 || ((at - a) & (at - b) & (at - c)) < 0;
}

/// The first triangle from `first` on whose bounding box holds the point, or `end`.
[[gnu::noinline]] const Triangle* next_candidate(const Triangle* first, const Triangle* end,
                                                 const gte::ShortVector* vertices, gte::ShortVector local) {
    for (; first != end; ++first) {
        const std::uint32_t indices = words_of(*first).vertices_normal0;
        const gte::ShortVector &a = vertices[indices & 255], &b = vertices[indices >> 8 & 255],
                               &c = vertices[indices >> 16 & 255];
        if (!beside(a.z, b.z, c.z, local.z) && !beside(a.x, b.x, c.x, local.x)) {
            break;
        }
    }
    return first;
}

}  // namespace

std::optional<Ground> ground_on(const Block& block, std::size_t triangle, const Position& point) {
    if (triangle >= block.triangles.size()) {
        return std::nullopt;
    }
    const Triangle& face = block.triangles[triangle];
    const gte::Vector local = level(point.local());
    const gte::Vector a = gte::widen(block.vertices[face.vertices[0]]) - local;
    const gte::Vector b = gte::widen(block.vertices[face.vertices[1]]) - local;
    const gte::Vector c = gte::widen(block.vertices[face.vertices[2]]) - local;
    constexpr std::int32_t kReach = 8192;
    const auto span = [](const gte::Vector& v) { return static_cast<std::uint32_t>((v.x + kReach) | (v.z + kReach)); };
    const std::optional<std::int32_t> altitude = (span(a) | span(b) | span(c)) < 2 * kReach
                                                     ? altitude_at_origin<std::int32_t>(a, b, c)
                                                     : altitude_of_huge(a, b, c);
    if (!altitude) {
        return std::nullopt;
    }
    return Ground{.triangle = {point.square(), static_cast<std::uint8_t>(triangle)},
                  .type = face.ground,
                  .flags = face.flags,
                  .walk_mask = face.walk_mask,
                  .altitude = *altitude};
}

void Terrain::stream(const Position& center) const {
    constexpr std::int32_t kSquaresAcross = 4;
    const SquareBox box = loaded_squares(center);
    const auto for_each_segment = [&](auto each) {
        for (std::int32_t row = 0; row < box.rows; row += kSquaresAcross) {
            for (std::int32_t column = 0; column < box.columns; column += kSquaresAcross) {
                each(replace_segment(box.at(column, row).segment(), variants_));
            }
        }
    };
    // The segments that are loaded already are touched first, so that reading a new segment never evicts them.
    bool complete = true;
    for_each_segment([&](int segment) { complete = cache_.touch(segment) && complete; });
    if (!complete) {
        for_each_segment([&](int segment) { cache_.prefetch(segment); });
    }
}

std::optional<Ground> Terrain::next_ground(const Block& mesh, std::size_t first, const Position& point) {
    const gte::ShortVector local = gte::narrow(point.local());
    const Triangle *begin = mesh.triangles.data(), *end = begin + mesh.triangles.size();
    for (const Triangle* at = begin + first; (at = next_candidate(at, end, mesh.vertices.data(), local)) != end; ++at) {
        if (const std::optional<Ground> found = ground_on(mesh, at - begin, point)) {
            return found;
        }
    }
    return std::nullopt;
}

std::optional<Ground> Terrain::ground_at(const Position& point, const RecentTriangles& recent) const {
    const Square square = point.square();
    const Block& mesh = block(square);
    for (std::size_t i = 0; i < recent.count; ++i) {
        if (recent.triangles[i].square != square) {
            continue;
        }
        if (const std::optional<Ground> found = ground_on(mesh, recent.triangles[i].index, point)) {
            return found;
        }
    }
    return next_ground(mesh, 0, point);
}

std::optional<Ground> Terrain::top_ground_at(const Position& point) const {
    std::optional<Ground> top;
    for_each_ground(point, [&](const Ground& found) {
        if (!top || found.altitude < top->altitude) {
            top = found;
        }
    });
    return top;
}

std::optional<Ground> Terrain::nearest_ground_at(const Position& point) const {
    std::optional<Ground> nearest;
    for_each_ground(point, [&](const Ground& found) {
        if (!nearest || magnitude(found.floor() - point.altitude) < magnitude(nearest->floor() - point.altitude)) {
            nearest = found;
        }
    });
    return nearest;
}

}  // namespace psx::world
