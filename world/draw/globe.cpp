#include "world/draw/globe.hpp"

namespace psx::world {
namespace {

/// One of the two directions in which the map's picture repeats.
struct MapAxis {
    std::int16_t packets::Point::*coordinate;
    std::int32_t size;
    /// What is added to the number of a quad's corner to cross the quad in this direction.
    std::size_t stride;
};
constexpr MapAxis kMapAcross = {&packets::Point::x, kMapPicture.width, 1},
                  kMapDown = {&packets::Point::y, kMapPicture.height, 2};

void add_to_texel(GlobeCorner& corner, const MapAxis& axis, std::int32_t amount) {
    corner.texel.*axis.coordinate = static_cast<std::int16_t>(corner.texel.*axis.coordinate + amount);
}

/// Moves a polygon that is wholly off the picture back onto it. Returns whether the polygon then crosses an edge.
[[gnu::always_inline]] inline bool slide_onto_picture(GlobePolygon& polygon, const MapAxis& axis) {
    const std::span corners(polygon.corners.data(), polygon.is_quad ? 4 : 3);
    std::int32_t least = INT16_MAX, most = INT16_MIN;
    for (const GlobeCorner& corner : corners) {
        least = std::min<std::int32_t>(least, corner.texel.*axis.coordinate);
        most = std::max<std::int32_t>(most, corner.texel.*axis.coordinate);
    }
    const std::int32_t shift = most < 0 ? axis.size : least >= axis.size ? -axis.size : 0;
    if (shift != 0) {
        for (GlobeCorner& corner : corners) {
            add_to_texel(corner, axis, shift);
        }
    }
    return least + shift < 0 || most + shift >= axis.size;
}

/// The first half ends on the picture's last texel, and the second half starts on texel 0.
std::array<GlobePolygon, 2> cut_at_edge(const GlobePolygon& quad, const MapAxis& axis) {
    const GlobeCorner &from = quad.corners[0], &to = quad.corners[axis.stride];
    const std::int32_t first_texel = from.texel.*axis.coordinate, texels = to.texel.*axis.coordinate - first_texel;
    const std::int32_t shift = first_texel < 0 ? axis.size : 0;
    const std::int32_t first_pixel = from.point.*axis.coordinate, pixels = to.point.*axis.coordinate - first_pixel;
    const std::int32_t cut = first_pixel + (texels == 0 ? 0 : pixels * (axis.size - 1 - first_texel - shift) / texels);

    std::array<GlobePolygon, 2> halves = {quad, quad};
    for (const std::size_t start : {std::size_t{0}, 3 - axis.stride}) {
        const std::size_t end = start + axis.stride;
        packets::Point point = quad.corners[start].point, texel = quad.corners[start].texel;
        point.*axis.coordinate = static_cast<std::int16_t>(cut);
        texel.*axis.coordinate = 0;
        halves[0].corners[end] = halves[1].corners[start] = GlobeCorner(point, texel);
        add_to_texel(halves[0].corners[start], axis, shift);
        add_to_texel(halves[0].corners[end], axis, axis.size - 1);
        add_to_texel(halves[1].corners[end], axis, shift - axis.size);
    }
    return halves;
}

/// [decomp: func_800AAD48, func_800AAEAC]
void link_uncut(Layer& layer, const GlobePolygon& polygon) {
    const auto gray = [&polygon](std::size_t i) {
        return std::bit_cast<packets::Color>(polygon.corners[i].gray * std::uint32_t{0x010101});
    };
    const auto point = [&polygon](std::size_t i) { return polygon.corners[i].point; };
    const auto uv = [&polygon](std::size_t i) {
        return packets::Uv(polygon.corners[i].texel.x, polygon.corners[i].texel.y);
    };
    layer.move_to(otz::kMap);
    if (polygon.is_quad) {
        layer.add(packets::GouraudTexturedQuad{gray(0), point(0), uv(0), kOpaqueMap.clut(), gray(1), point(1), uv(1),
                                               kOpaqueMap.page, gray(2), point(2), uv(2), 0, gray(3), point(3), uv(3)});
    } else {
        layer.add(packets::GouraudTexturedTriangle{gray(0), point(0), uv(0), kOpaqueMap.clut(), gray(1), point(1),
                                                   uv(1), kOpaqueMap.page, gray(2), point(2), uv(2)});
    }
}

void link_cut_across(Layer& layer, const GlobePolygon& quad, bool crosses) {
    if (!crosses) {
        link_uncut(layer, quad);
        return;
    }
    for (const GlobePolygon& half : cut_at_edge(quad, kMapAcross)) {
        link_uncut(layer, half);
    }
}

}  // namespace

std::uint8_t globe_gray(packets::Point point) {
    constexpr std::int32_t kLightOffset = 16;
    const auto squared = [](std::int32_t distance) { return std::min<std::int32_t>(distance * distance, INT16_MAX); };
    const std::int32_t across = squared(point.x - kGlobeCenter.x - kLightOffset);
    const std::int32_t down = squared(point.y - kGlobeCenter.y - kLightOffset);
    return static_cast<std::uint8_t>(255 - 4 * gte::square_root0(across + down));
}

void link_globe_polygon(Layer& layer, GlobePolygon polygon) {
    const bool crosses_side = slide_onto_picture(polygon, kMapAcross);
    const bool crosses_top_or_bottom = slide_onto_picture(polygon, kMapDown);
    if (!polygon.is_quad) {
        if (crosses_side || crosses_top_or_bottom) {
            for (GlobeCorner& corner : polygon.corners) {
                corner.texel = {};
            }
        }
        link_uncut(layer, polygon);
    } else if (crosses_top_or_bottom) {
        for (const GlobePolygon& half : cut_at_edge(polygon, kMapDown)) {
            link_cut_across(layer, half, crosses_side);
        }
    } else {
        link_cut_across(layer, polygon, crosses_side);
    }
}

void link_globe(Layer& layer, const GlobeMesh& mesh, const Position& player) {
    constexpr std::int32_t kUnitsPerTexel = kMapWidth / kMapPicture.width;
    const std::int32_t u = (player.x + kMapWidth / 2) / kUnitsPerTexel,
                       v = (player.y + kMapHeight / 2) / kUnitsPerTexel;
    std::array<GlobeCorner, GlobeMesh::kVertices> vertices;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        vertices[i] = {{kGlobeCenter.x + mesh.screen[i].x, kGlobeCenter.y + mesh.screen[i].y},
                       {u + 2 * mesh.half_texels[i].x, v + 2 * mesh.half_texels[i].y}};
    }
    for (std::size_t i = 0; i < mesh.polygons.size(); ++i) {
        const auto [a, b, c, d] = mesh.polygons[i];
        const bool is_quad = i < GlobeMesh::kQuads;
        link_globe_polygon(layer, {{vertices[a], vertices[b], vertices[c], vertices[is_quad ? d : c]}, is_quad});
    }
}

}  // namespace psx::world
