#include <cmath>
#include <set>

#include "tests/support/catch.hpp"
#include "tests/tools/demo/demo_mesh.hpp"

namespace psx::test {
namespace {

template <class Each>
void for_each_triangle(Each each) {
    for (int i = 0; i < world::kMapColumns * world::kMapRows; ++i) {
        for (const MeshTriangle& triangle : triangles_of(world::Square::at(i, i / world::kMapColumns))) {
            each(triangle);
        }
    }
}

/// Whether a texel covers more than `units` map units in some direction.
bool is_stretched_beyond(const MeshTriangle& triangle, double units) {
    const auto& [a, b, c] = triangle.record.uv;
    const Vector3 first = triangle.corners[1] - triangle.corners[0];
    const Vector3 second = triangle.corners[2] - triangle.corners[0];
    const double texel_area = (b.u - a.u) * (c.v - a.v) - (c.u - a.u) * (b.v - a.v);
    // The steps from one texel to the next, times texel_area. Their greater singular value is the stretch.
    const Vector3 along_u = first * (c.v - a.v) - second * (b.v - a.v);
    const Vector3 along_v = second * (b.u - a.u) - first * (c.u - a.u);
    const double uu = dot(along_u, along_u), vv = dot(along_v, along_v), uv = dot(along_u, along_v);
    return std::sqrt((uu + vv + std::hypot(uu - vv, 2 * uv)) / 2) >= units * std::abs(texel_area);
}

}  // namespace

TEST_CASE("the demo's land takes each triangle's texels and palette from one tile of its page") {
    int land = 0, astray = 0;
    for_each_triangle([&](const MeshTriangle& triangle) {
        if ((triangle.record.flags & (world::surface::kRoad | world::surface::kWater)) == 0) {
            ++land;
            for (const world::TexCoord& uv : triangle.record.uv) {
                astray += 4 * (uv.v >> 6) + (uv.u >> 6) != (triangle.record.texture & 15) ? 1 : 0;
            }
        }
    });
    CHECK(land > 100000);
    CHECK(astray == 0);
}

TEST_CASE("the demo's rock is not smeared on steep faces") {
    // A texel covers 16 units of level ground.
    constexpr double kSmeared = 3 * 16;
    double steep = 0, smeared = 0;
    for_each_triangle([&](const MeshTriangle& triangle) {
        const auto& [a, b, c] = triangle.corners;
        const Vector3 normal = cross(b - a, c - a);
        const double area = std::sqrt(dot(normal, normal));
        // From 25 to 80 degrees, which leaves out plains, walls and trees.
        const bool slope = std::abs(normal.z) < 0.9 * area && std::abs(normal.z) > 0.17 * area;
        if (slope && triangle.record.ground == world::ground::kInaccessible) {
            steep += area;
            smeared += is_stretched_beyond(triangle, kSmeared) ? area : 0;
        }
    });
    REQUIRE(steep > 0);
    CHECK(smeared / steep < 0.002);
}

// The GPU leaves no gap between two triangles only if they share both ends of an edge.
TEST_CASE("the demo's forests have no cracks, through which the sky would show") {
    const auto wrapped = [](const Vector3& point) {
        const auto at = world::Position::at(static_cast<int>(point.x), static_cast<int>(point.y));
        return std::array{at.x, at.y, static_cast<std::int32_t>(point.z)};
    };
    using Edge = std::array<std::array<std::int32_t, 3>, 2>;
    std::set<Edge> open_edges;
    for_each_triangle([&](const MeshTriangle& triangle) {
        for (std::size_t i = 0; i < 3 && world::ground::is_forest(triangle.record.ground); ++i) {
            open_edges.insert({wrapped(triangle.corners[i]), wrapped(triangle.corners[(i + 1) % 3])});
        }
    });
    REQUIRE(open_edges.size() > 10000);
    for_each_triangle([&](const MeshTriangle& triangle) {
        for (std::size_t i = 0; i < 3 && !world::ground::is_water(triangle.record.ground); ++i) {
            open_edges.erase({wrapped(triangle.corners[(i + 1) % 3]), wrapped(triangle.corners[i])});
        }
    });
    CAPTURE(open_edges.size());
    CHECK(open_edges.empty());
}

}  // namespace psx::test
