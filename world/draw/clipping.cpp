#include "world/draw/clipping.hpp"

namespace psx::world {
namespace {

/// A corner in view space, with its color and its texel. Every part has 4 fraction bits.
struct ClipPoint {
    enum Part : std::uint8_t { kX, kY, kZ, kRed, kGreen, kBlue, kU, kV, kParts };
    std::array<std::int32_t, kParts> parts{};
    /// A corner that the GTE projected keeps that point, so that it meets its neighbors.
    std::optional<packets::Point> projected;
};

/// A triangle gains at most one corner from each of five planes.
using ClipPolygon = FixedList<ClipPoint, 8>;

ClipPoint clip_point_of(const UnclippedTriangle::Corner& corner, std::int32_t distance) {
    const auto point = std::bit_cast<packets::Point>(corner.vertex.point);
    const std::int32_t depth = corner.vertex.depth;
    ClipPoint result = {{16 * point.x, 16 * point.y, 16 * depth, 16 * corner.color.r, 16 * corner.color.g,
                         16 * corner.color.b, 16 * corner.uv.u, 16 * corner.uv.v}};
    if ((corner.vertex.outside & outside::kNeedsClip) == 0) {
        result.parts[ClipPoint::kX] = 16 * (point.x - kScreenWidth / 2) * depth / distance;
        result.parts[ClipPoint::kY] = 16 * (point.y - kScreenHeight / 2) * depth / distance;
        result.projected = point;
    }
    return result;
}

/// Interpolates from the inner point to the outer, so that the two triangles that share an edge cut it at the same
/// point.
ClipPoint cut_edge(const ClipPoint& in, std::int32_t in_by, const ClipPoint& out, std::int32_t out_by) {
    std::int32_t whole = in_by - out_by;
    while (whole > INT16_MAX) {
        whole >>= 1;
        in_by >>= 1;
    }
    const std::int64_t share = (in_by << 15) / whole;
    ClipPoint cut;
    for (std::size_t i = 0; i < cut.parts.size(); ++i) {
        cut.parts[i] = in.parts[i] + static_cast<std::int32_t>((out.parts[i] - in.parts[i]) * share >> 15);
    }
    return cut;
}

/// A point is inside if x * across + y * down + z * ahead >= least.
struct ClipPlane {
    std::int32_t across = 0, down = 0, ahead = 0, least = 0;

    std::int32_t inside_by(const ClipPoint& point) const {
        return (point.parts[ClipPoint::kX] >> 2) * across + (point.parts[ClipPoint::kY] >> 2) * down +
               (point.parts[ClipPoint::kZ] >> 2) * ahead - least;
    }
};

ClipPolygon cut_polygon(const ClipPolygon& polygon, const ClipPlane& plane) {
    ClipPolygon kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const ClipPoint& from = polygon[i];
        const ClipPoint& to = polygon[(i + 1) % polygon.size()];
        const std::int32_t from_by = plane.inside_by(from), to_by = plane.inside_by(to);
        if (from_by >= 0) {
            kept.push_back(from);
        }
        if ((from_by >= 0) != (to_by >= 0)) {
            kept.push_back(from_by >= 0 ? cut_edge(from, from_by, to, to_by) : cut_edge(to, to_by, from, from_by));
        }
    }
    return kept;
}

packets::Point screen_point_of(const ClipPoint& point, std::int32_t distance) {
    if (point.projected) {
        return *point.projected;
    }
    const std::int32_t depth = std::max<std::int32_t>(point.parts[ClipPoint::kZ], 16);
    const auto project = [&](ClipPoint::Part part, std::int32_t center) {
        return ((point.parts[part] * distance / (depth / 2) + 1) >> 1) + center;
    };
    return {project(ClipPoint::kX, kScreenWidth / 2), project(ClipPoint::kY, kScreenHeight / 2)};
}

}  // namespace

void draw_clipped(Frame& frame, const UnclippedTriangle& triangle, std::int32_t otz) {
    // The side planes are as far out as the GPU allows, because rounding turns a long edge less than a short one.
    constexpr std::int32_t kHalfWidth = 500, kHalfHeight = 250;
    const std::int32_t distance = frame.projection.distance();
    ClipPolygon polygon;
    bool needs_clip = false;
    for (const UnclippedTriangle::Corner& corner : triangle.corners) {
        polygon.push_back(clip_point_of(corner, distance));
        needs_clip = needs_clip || (corner.vertex.outside & outside::kNeedsClip) != 0;
    }
    for (const ClipPlane& plane : {ClipPlane{0, 0, 1, 4 * Projection::kNearPlane}, ClipPlane{distance, 0, kHalfWidth},
                                   ClipPlane{-distance, 0, kHalfWidth}, ClipPlane{0, distance, kHalfHeight},
                                   ClipPlane{0, -distance, kHalfHeight}}) {
        if (needs_clip) {
            polygon = cut_polygon(polygon, plane);
        }
    }

    const auto color = [](const ClipPoint& p) {
        return packets::Color(p.parts[ClipPoint::kRed] >> 4, p.parts[ClipPoint::kGreen] >> 4,
                              p.parts[ClipPoint::kBlue] >> 4);
    };
    const auto uv = [](const ClipPoint& p) {
        return packets::Uv((p.parts[ClipPoint::kU] + 8) >> 4, (p.parts[ClipPoint::kV] + 8) >> 4);
    };
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        const ClipPoint &a = polygon[0], &b = polygon[i - 1], &c = polygon[i];
        const packets::GouraudTexturedTriangle piece = {{color(a), triangle.style},
                                                        screen_point_of(a, distance),
                                                        uv(a),
                                                        triangle.clut,
                                                        color(b),
                                                        screen_point_of(b, distance),
                                                        uv(b),
                                                        triangle.page,
                                                        color(c),
                                                        screen_point_of(c, distance),
                                                        uv(c)};
        if (frame.gte.nclip(piece.point0, piece.point1, piece.point2) * triangle.front >= 0) {
            frame.builder.add(frame.builder.scene().terrain, otz, std::bit_cast<TerrainWords>(piece));
        }
    }
}

}  // namespace psx::world
