// The demo's terrain as triangles in space, for tests that measure it without the engine's own ground queries.
#pragma once

#include <array>
#include <vector>

#include "platform/game/game.hpp"
#include "world/data/position.hpp"
#include "world/data/wmx.hpp"

namespace psx::test {

const game::Game& demo_world();

/// x is east and y is south, as in map coordinates, and z is the height above the sea.
struct Vector3 {
    double x = 0, y = 0, z = 0;

    Vector3 operator-(const Vector3& other) const { return {x - other.x, y - other.y, z - other.z}; }
    Vector3 operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
    auto operator<=>(const Vector3&) const = default;
};

inline double dot(const Vector3& a, const Vector3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vector3 cross(const Vector3& a, const Vector3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

struct MeshTriangle {
    world::Triangle record;
    std::array<Vector3, 3> corners;
};

/// The triangles of one square of the map, without the story's replacements.
std::vector<MeshTriangle> triangles_of(world::Square square);

/// Whether any terrain lies on the straight line between two places that are at most a segment apart.
bool terrain_lies_between(const world::Position& from, const world::Position& to);

}  // namespace psx::test
