// Low-polygon solids, from which buildings, vehicles and characters are all made. Here y is up.
//
//     Shape hut;
//     hut.tube({level_box({0, 200, 0}, 150, 120), level_box({0, 0, 0}, 150, 120)}, {wall});
//     hut.tube({level_box({0, 320, 0}, 60, 0), level_box({0, 200, 0}, 170, 140)}, {thatch});
#pragma once

#include <array>
#include <vector>

#include "tools/demo/fixed_math.hpp"
#include "world/data/wmx.hpp"

namespace psx::demo {

struct Point3 {
    int x = 0, y = 0, z = 0;

    constexpr Point3 operator+(const Point3& other) const { return {x + other.x, y + other.y, z + other.z}; }
    constexpr Point3 operator-(const Point3& other) const { return {x - other.x, y - other.y, z - other.z}; }
    constexpr bool operator==(const Point3&) const = default;
};

constexpr Point3 cross(const Point3& a, const Point3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr int dot(const Point3& a, const Point3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/// `point` turned clockwise as seen from above, with z north.
Point3 turned(const Point3& point, int angle);
/// A vector in the same direction that is 4096 long.
Point3 unit(const Point3& direction);
/// Converts to the engine's axes, in which y points down.
constexpr gte::ShortVector y_down(const Point3& point) { return gte::narrow({point.x, -point.y, point.z}); }

/// A rectangle of texels. A face whose patch is empty is left out.
struct Patch {
    int u = 0, v = 0, width = 0, height = 0;
    /// For land, the number of the tile that holds the patch (see atlas.hpp). For a way, its index in section 6.
    std::uint8_t selector = 0;
    bool translucent = false;
    /// Not dimmed by shade or night.
    bool glows = false;
};

struct Face {
    /// Three or four, clockwise from outside, beginning at the picture's top left. A triangle's top is its first
    /// corner.
    std::vector<Point3> corners;
    Patch patch;
    /// Seen from behind too.
    bool sheet = false;
    int joint = 0;

    /// Points outward, and is 4096 long.
    Point3 normal() const;
    world::TexCoord uv(std::size_t corner) const;
};

/// The corners of one cross-section of a solid.
using Ring = std::vector<Point3>;

/// A level rectangle. The sides of a tube of these are, in order, -z, +x, +z and -x.
Ring level_box(const Point3& center, int half_x, int half_z);
/// A level polygon with a flat side toward -z, whose corners are on the ellipse.
Ring level_ring(int sides, const Point3& center, int radius_x, int radius_z);
/// The same polygon stood upright, so that the x or z axis runs through it, with its first side at the bottom.
Ring ring_across_x(int sides, const Point3& center, int radius_y, int radius_z);
Ring ring_across_z(int sides, const Point3& center, int radius_x, int radius_y);

class Shape {
public:
    /// Joins each ring to the next with a band of faces. The faces cycle through `paints`, and a face with two corners
    /// in one place becomes a triangle. Each end of the tube is closed if it is given a patch.
    void tube(const std::vector<Ring>& rings, const std::vector<Patch>& paints, const Patch& first_end = {},
              const Patch& last_end = {});
    /// A flat face with two sides. Its corners are as in Face.
    void sheet(const Ring& corners, const Patch& paint);
    /// Adds the other's faces, turned about the vertical and then moved.
    void add(const Shape& other, const Point3& offset = {}, int angle = 0);
    /// What is added from now on moves with this joint.
    void attach_to(int joint) { joint_ = joint; }

    const std::vector<Face>& faces() const { return faces_; }

private:
    void add_outward(Ring corners, const Point3& inside, const Patch& paint);
    void close(const Ring& ring, const Point3& inside, const Patch& paint);

    std::vector<Face> faces_;
    int joint_ = 0;
};

}  // namespace psx::demo
