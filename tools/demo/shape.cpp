#include "tools/demo/shape.hpp"

#include <tuple>

namespace psx::demo {
namespace {

Point3 center_of(const Ring& ring) {
    Point3 sum;
    for (const Point3& point : ring) {
        sum = sum + point;
    }
    const auto count = static_cast<int>(ring.size());
    return {sum.x / count, sum.y / count, sum.z / count};
}

Ring stood_up(Ring ring, const Point3& center, Point3 (*stand)(const Point3&)) {
    for (Point3& point : ring) {
        point = center + stand(point);
    }
    return ring;
}

}  // namespace

Point3 turned(const Point3& point, int angle) {
    return {scaled(point.x, cosine(angle)) + scaled(point.z, sine(angle)), point.y,
            scaled(point.z, cosine(angle)) - scaled(point.x, sine(angle))};
}

Point3 unit(const Point3& direction) {
    const int length = std::max(hypotenuse(hypotenuse(direction.x, direction.z), direction.y), 1);
    const auto part = [length](int of) { return scaled(gte::kOne, fraction(of, length)); };
    return {part(direction.x), part(direction.y), part(direction.z)};
}

Point3 Face::normal() const {
    if (corners.size() == 3) {
        return unit(cross(corners[1] - corners[0], corners[2] - corners[0]));
    }
    return unit(cross(corners[2] - corners[0], corners[3] - corners[1]));
}

world::TexCoord Face::uv(std::size_t corner) const {
    const int right = patch.width - 1;
    const bool apex = corners.size() == 3 && corner == 0;
    const std::size_t place = corners.size() == 3 && !apex ? corner + 1 : corner;
    const int u = apex ? right / 2 : place == 1 || place == 2 ? right : 0;
    return {static_cast<std::uint8_t>(patch.u + u),
            static_cast<std::uint8_t>(patch.v + (place >= 2 ? patch.height - 1 : 0))};
}

Ring level_box(const Point3& center, int half_x, int half_z) {
    return {center + Point3{-half_x, 0, -half_z}, center + Point3{half_x, 0, -half_z},
            center + Point3{half_x, 0, half_z}, center + Point3{-half_x, 0, half_z}};
}

Ring level_ring(int sides, const Point3& center, int radius_x, int radius_z) {
    Ring ring;
    for (int i = 0; i < sides; ++i) {
        const int angle = (2 * i - 1) * kHalfTurn / sides;
        ring.push_back(center + Point3{scaled(radius_x, sine(angle)), 0, -scaled(radius_z, cosine(angle))});
    }
    return ring;
}

Ring ring_across_x(int sides, const Point3& center, int radius_y, int radius_z) {
    return stood_up(level_ring(sides, {}, radius_z, radius_y), center, [](const Point3& point) {
        return Point3{0, point.z, point.x};
    });
}

Ring ring_across_z(int sides, const Point3& center, int radius_x, int radius_y) {
    return stood_up(level_ring(sides, {}, radius_x, radius_y), center, [](const Point3& point) {
        return Point3{point.x, point.z, 0};
    });
}

void Shape::tube(const std::vector<Ring>& rings, const std::vector<Patch>& paints, const Patch& first_end,
                 const Patch& last_end) {
    std::size_t painted = 0;
    for (std::size_t band = 0; band + 1 < rings.size(); ++band) {
        const Ring& a = rings[band];
        const Ring& b = rings[band + 1];
        const Point3 inside = center_of({center_of(a), center_of(b)});
        for (std::size_t i = 0; i < a.size(); ++i) {
            const std::size_t next = (i + 1) % a.size();
            add_outward({a[i], a[next], b[next], b[i]}, inside, paints[painted++ % paints.size()]);
        }
    }
    close(rings.front(), center_of(rings[1]), first_end);
    close(rings.back(), center_of(rings[rings.size() - 2]), last_end);
}

void Shape::sheet(const Ring& corners, const Patch& paint) { faces_.push_back({corners, paint, true, joint_}); }

void Shape::add(const Shape& other, const Point3& offset, int angle) {
    for (Face face : other.faces_) {
        for (Point3& corner : face.corners) {
            corner = turned(corner, angle) + offset;
        }
        face.joint = joint_;
        faces_.push_back(face);
    }
}

void Shape::add_outward(Ring corners, const Point3& inside, const Patch& paint) {
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    if (corners.front() == corners.back()) {
        corners.pop_back();
    }
    if (corners.size() < 3 || paint.width == 0) {
        return;
    }
    Face face = {corners, paint, false, joint_};
    if (dot(face.normal(), center_of(corners) - inside) < 0) {
        std::reverse(corners.begin(), corners.end());
    }
    // Begin at the highest edge, so that the picture stands upright. On a level face, its top is toward +x.
    const auto top = [&](std::size_t i) {
        const Point3 at = corners.size() == 3 ? corners[i] : corners[i] + corners[(i + 1) % 4];
        return std::tuple(at.y, at.x, at.z);
    };
    std::size_t first = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        first = top(i) > top(first) ? i : first;
    }
    std::rotate(corners.begin(), corners.begin() + static_cast<std::ptrdiff_t>(first), corners.end());
    face.corners = corners;
    faces_.push_back(face);
}

void Shape::close(const Ring& ring, const Point3& inside, const Patch& paint) {
    for (std::size_t i = 1; i + 1 < ring.size(); i += 2) {
        add_outward({ring[0], ring[i], ring[i + 1], ring[(i + 2) % ring.size()]}, inside, paint);
    }
}

}  // namespace psx::demo
