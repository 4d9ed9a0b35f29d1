// The mesh that makes the map in the screen's corner look like a globe.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace psx::world {

/// In the layout of the game's three tables. [decomp: func_800A9F54]
struct GlobeMesh {
    static constexpr std::size_t kQuads = 25, kPolygons = 37, kVertices = 40;

    struct Offset {
        std::int8_t x = 0, y = 0;
    };

    /// The vertex numbers of the quads, and then of the triangles, which use the first three. Corners go top left, top
    /// right, bottom left, bottom right.
    std::array<std::array<std::uint8_t, 4>, kPolygons> polygons{};
    /// Each vertex's place on the screen, in pixels from the globe's center.
    std::array<Offset, kVertices> screen{};
    /// Half of each vertex's distance on the map's picture, in texels, from the player's texel.
    std::array<Offset, kVertices> half_texels{};
};

/// The middle of a grid of 8 x 8 points, whose rows keep their central 2, 4, 6, 8, 8, 6, 4 and 2. A cell with four
/// points is a quad, and a cell with three is a triangle. [klavierworks]
inline constexpr GlobeMesh kBuiltInGlobe = [] {
    constexpr std::size_t kSide = 8;
    using GridLines = std::array<std::int8_t, kSide>;
    constexpr GridLines kScreenX = {-40, -32, -24, -8, 8, 24, 32, 40}, kScreenY = {-37, -30, -22, -7, 7, 22, 30, 37},
                        kHalfTexels = {-32, -24, -16, -4, 4, 16, 24, 32};
    const auto on_globe = [](std::size_t point) {
        const auto from_edge = [](std::size_t line) { return std::min(line, kSide - 1 - line); };
        return from_edge(point % kSide) + from_edge(point / kSide) >= 3;
    };

    GlobeMesh mesh;
    std::array<std::uint8_t, kSide * kSide> vertex_at{};
    std::uint8_t vertices = 0;
    for (std::size_t point = 0; point < vertex_at.size(); ++point) {
        if (on_globe(point)) {
            mesh.screen[vertices] = {kScreenX[point % kSide], kScreenY[point / kSide]};
            mesh.half_texels[vertices] = {kHalfTexels[point % kSide], kHalfTexels[point / kSide]};
            vertex_at[point] = vertices++;
        }
    }
    std::size_t next_quad = 0, next_triangle = GlobeMesh::kQuads;
    for (std::size_t cell = 0; cell < (kSide - 1) * (kSide - 1); ++cell) {
        const std::size_t top_left = cell / (kSide - 1) * kSide + cell % (kSide - 1);
        std::array<std::uint8_t, 4> corners{};
        std::size_t count = 0;
        for (const std::size_t point : {top_left, top_left + 1, top_left + kSide, top_left + kSide + 1}) {
            if (on_globe(point)) {
                corners[count++] = vertex_at[point];
            }
        }
        if (count >= 3) {
            mesh.polygons[count == 4 ? next_quad++ : next_triangle++] = corners;
        }
    }
    return mesh;
}();

}  // namespace psx::world
